package dev.fixpoint.optimizer.joinorder;

import static java.lang.Math.max;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Operator;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.optimizer.joingraph.EqualColumns;
import dev.fixpoint.optimizer.joingraph.JoinGraph;
import dev.fixpoint.optimizer.joingraph.JoinInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Searches for the cheapest bushy tree over a join graph.
 *
 * <p>A greedy pass always joins the two parts whose join costs least (Fegaras's greedy operator
 * ordering). Its last few parts, or all inputs of a small graph, are then ordered exactly, by
 * dynamic programming over their subsets, with the greedy cost as a bound (branch and bound).
 *
 * <p>Parts that no conjunct connects are joined only if their product is small beside the largest
 * input. That lets two filtered dimensions probe a fact table at once.
 */
final class JoinSearch {
  private static final int MAX_EXACT_PARTS = 7;

  /** A voluntary cross product has at most this share of the rows of the largest input. */
  private static final double MAX_CROSS_PRODUCT = 0.02;

  private static final int FEW_PARTS = 5;

  /** Among more than a few parts, a plan is looked for only below this share of the greedy cost. */
  private static final double WORTH_FINDING = 0.9;

  /**
   * An odd factor, which gives each set of inputs its own key. Bare masks collide in a hash map.
   */
  private static final long SCATTER = 0x9E3779B97F4A7C15L;

  private final JoinGraph graph;
  private final Steps steps;
  private final Deadline deadline;
  private final Map<Long, Subproblem> subproblems = new HashMap<>();
  private double largestInput;

  JoinSearch(JoinGraph graph, Steps steps, Deadline deadline) {
    this.graph = graph;
    this.steps = steps;
    this.deadline = deadline;
  }

  Candidate best() {
    List<Subproblem> parts = new ArrayList<>();
    graph.inputs().forEach(input -> parts.add(leaf(input)));
    List<Subproblem> lastParts = List.of();
    while (parts.size() > 1) {
      deadline.check();
      if (lastParts.isEmpty() && parts.size() <= MAX_EXACT_PARTS) {
        lastParts = List.copyOf(parts);
      }
      joinCheapestPair(parts);
    }
    Subproblem whole = parts.get(0);
    if (lastParts.size() > 2) {
      double share = lastParts.size() <= FEW_PARTS ? 1 : WORTH_FINDING;
      enumerate(lastParts, share * steps.total(cheapest(whole)));
    }
    return cheapest(whole);
  }

  private Candidate cheapest(Subproblem subproblem) {
    return Collections.min(subproblem.candidates(), Comparator.comparingDouble(steps::total));
  }

  private Subproblem leaf(JoinInput input) {
    long keyed = 0;
    for (EqualColumns equal : graph.classes()) {
      keyed |= (equal.inputs() & input.bit()) == 0 ? 0 : equal.inputs();
    }
    long connected = keyed;
    for (JoinGraph.Condition condition : graph.conditions()) {
      long read = condition.requirement().candidates();
      if ((read & input.bit()) != 0) {
        connected |= read;
        keyed |=
            condition.conjunct().is(Operator.EQUAL)
                    || condition.conjunct().is(Operator.NULL_SAFE_EQUAL)
                ? read
                : 0;
      }
    }
    Subproblem leaf =
        new Subproblem(input.bit(), keyed, connected, input.join() == null ? null : input);
    Candidate candidate = steps.input(input);
    largestInput = max(largestInput, candidate.rows());
    leaf.offer(candidate);
    steps.group(leaf);
    return leaf;
  }

  private Subproblem union(Subproblem left, Subproblem right) {
    long inputs = left.inputs | right.inputs;
    Long key = inputs * SCATTER;
    Subproblem union = subproblems.get(key);
    if (union == null) {
      union =
          new Subproblem(
              inputs,
              left.keyedNeighbors | right.keyedNeighbors,
              left.neighbors | right.neighbors,
              null);
      subproblems.put(key, union);
    }
    return union;
  }

  private boolean canJoin(Subproblem left, Subproblem right) {
    return left.dependent == null
        && (right.dependent == null || graph.requirementOf(right.dependent).isMetBy(left.inputs));
  }

  private static boolean areConnected(Subproblem left, Subproblem right) {
    return right.dependent != null || (left.neighbors & right.inputs) != 0;
  }

  private void joinCheapestPair(List<Subproblem> parts) {
    Subproblem bestLeft = null;
    Subproblem bestRight = null;
    double least = 0;
    for (int pass = 0; pass < 2 && bestLeft == null; pass++) {
      for (Subproblem left : parts) {
        for (Subproblem right : parts) {
          if ((left.inputs < right.inputs || right.dependent != null)
              && canJoin(left, right)
              && (pass == 1 || areConnected(left, right))) {
            double added = addedCost(left, right);
            if (bestLeft == null || added < least) {
              bestLeft = left;
              bestRight = right;
              least = added;
            }
          }
        }
      }
    }
    Subproblem joined = union(requireNonNull(bestLeft), requireNonNull(bestRight));
    steps.joinReduced(bestLeft, bestRight, joined);
    parts.remove(bestRight);
    parts.set(parts.indexOf(bestLeft), joined);
    if (parts.size() > 1) {
      steps.group(joined);
    }
  }

  private double addedCost(Subproblem left, Subproblem right) {
    Subproblem joined = union(left, right);
    if (joined.plain() == null) {
      steps.joinPlain(left, right, joined);
    }
    return requireNonNull(joined.plain()).cost()
        - requireNonNull(left.plain()).cost()
        - requireNonNull(right.plain()).cost();
  }

  /** A subset may cost what the bound leaves after the least cost of the other parts. */
  private void enumerate(List<Subproblem> parts, double bound) {
    int all = (1 << parts.size()) - 1;
    @Nullable Subproblem[] table = new Subproblem[all + 1];
    for (int i = 0; i < parts.size(); i++) {
      table[1 << i] = parts.get(i);
      steps.setFloor(parts.get(i));
    }
    for (int set = 3; set <= all; set++) {
      if (Integer.bitCount(set) == 1) {
        continue;
      }
      steps.bound = bound;
      for (int others = all ^ set; others != 0; others &= others - 1) {
        steps.bound -= parts.get(Integer.numberOfTrailingZeros(others)).floor;
      }
      Subproblem result = joinSubsets(set, table);
      if (result != null && set != all) {
        deadline.check();
        steps.group(result);
        steps.setFloor(result);
        table[set] = result.floor <= steps.bound ? result : null;
      }
    }
  }

  /** Tries each way to split a set of parts in two; null if none is within the bound. */
  private @Nullable Subproblem joinSubsets(int set, @Nullable Subproblem[] table) {
    Subproblem result = null;
    int highest = Integer.highestOneBit(set);
    for (int some = Integer.lowestOneBit(set); some < highest; some = (some - set) & set) {
      Subproblem first = table[some];
      Subproblem second = table[set ^ some];
      if (first != null && second != null && first.floor + second.floor <= steps.bound) {
        Subproblem left = first.dependent == null ? first : second;
        Subproblem right = first.dependent == null ? second : first;
        if (canJoin(left, right) && (areConnected(left, right) || mayCross(left, right))) {
          result = result == null ? union(left, right) : result;
          steps.joinPlain(left, right, result);
          steps.joinReduced(left, right, result);
        }
      }
    }
    return result;
  }

  /** A product is also needed where a part has no more neighbors. */
  private boolean mayCross(Subproblem left, Subproblem right) {
    Candidate first = left.plain();
    Candidate second = right.plain();
    return (left.neighbors & ~left.inputs) == 0
        || (right.neighbors & ~right.inputs) == 0
        || (first != null
            && second != null
            && (left.neighbors & right.neighbors) != 0
            && first.rows() * second.rows() <= MAX_CROSS_PRODUCT * largestInput);
  }
}
