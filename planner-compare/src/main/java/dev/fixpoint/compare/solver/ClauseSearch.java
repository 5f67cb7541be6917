package dev.fixpoint.compare.solver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A SAT solver that learns clauses from conflicts, over propositions and bounds for a {@link
 * Simplex}. A literal is twice its proposition's number, plus one if it is negated.
 */
final class ClauseSearch {
  private static final double ACTIVITY_GROWTH = 1.05;

  /**
   * An unknown is at most the first point if the proposition holds, and else at least the second.
   */
  record Threshold(int unknown, Simplex.Point atMost, Simplex.Point atLeast) {}

  private static final class Proposition {
    final @Nullable Threshold threshold;
    boolean assigned;
    boolean value;
    int level;
    double activity;
    int[] reason = {};

    Proposition(@Nullable Threshold threshold, double activity) {
      this.threshold = threshold;
      this.activity = activity;
    }
  }

  private final Simplex simplex;
  private final Runnable step;
  private final List<Proposition> propositions = new ArrayList<>();
  private final List<List<int[]>> watchers = new ArrayList<>();
  private final List<Integer> trail = new ArrayList<>();
  private final List<Integer> levelStarts = new ArrayList<>();
  private int propagated;
  private double bump = 1;
  private int conflicts;
  private boolean contradictory;

  ClauseSearch(Simplex simplex, Runnable step) {
    this.simplex = simplex;
    this.step = step;
  }

  static int negated(int literal) {
    return literal ^ 1;
  }

  /** A proposition that clauses define by others, which are therefore decided first. */
  int newGate() {
    return add(new Proposition(null, 0));
  }

  int newAtom(@Nullable Threshold threshold) {
    return add(new Proposition(threshold, threshold == null ? 0.2 : 0.1));
  }

  private int add(Proposition proposition) {
    propositions.add(proposition);
    watchers.add(new ArrayList<>());
    watchers.add(new ArrayList<>());
    return 2 * (propositions.size() - 1);
  }

  /**
   * Whether a literal is true in the assignment that was last found. Adding a clause forgets that.
   */
  boolean isTrue(int literal) {
    Proposition proposition = of(literal);
    return proposition.assigned && proposition.value == (literal % 2 == 0);
  }

  void addClause(int... literals) {
    backtrack(0);
    if (Arrays.stream(literals).anyMatch(this::isTrue)) {
      return;
    }
    int[] open =
        Arrays.stream(literals).filter(literal -> !of(literal).assigned).distinct().toArray();
    if (open.length == 0) {
      contradictory = true;
    } else if (open.length == 1) {
      assign(open[0], open);
    } else {
      watch(open);
    }
  }

  /** Whether the clauses are known to be unsatisfiable. */
  boolean isContradictory() {
    return contradictory;
  }

  /** Whether it found an assignment before there had been so many conflicts in all. */
  boolean solve(int mostConflicts) {
    while (!contradictory && conflicts < mostConflicts) {
      int[] conflict = propagate();
      if (conflict.length > 0) {
        learn(conflict);
      } else if (!decide()) {
        return true;
      }
    }
    return false;
  }

  /** Returns a clause that has become false, or an empty one. */
  private int[] propagate() {
    while (propagated < trail.size()) {
      step.run();
      int literal = trail.get(propagated);
      Threshold threshold = of(literal).threshold;
      if (threshold != null) {
        boolean isUpper = literal % 2 == 0;
        List<Integer> clash =
            simplex.bound(
                threshold.unknown(),
                isUpper,
                isUpper ? threshold.atMost() : threshold.atLeast(),
                literal,
                propagated);
        if (!clash.isEmpty()) {
          return notAll(clash);
        }
      }
      int[] conflict = visitWatchers(negated(literal));
      if (conflict.length > 0) {
        return conflict;
      }
      propagated++;
    }
    return notAll(simplex.check());
  }

  private static int[] notAll(List<Integer> literals) {
    return literals.stream().mapToInt(ClauseSearch::negated).toArray();
  }

  /**
   * A clause watches its first two literals, and needs a look only when one of those turns false.
   */
  private int[] visitWatchers(int falsified) {
    List<int[]> clauses = watchers.get(falsified);
    for (int i = clauses.size() - 1; i >= 0; i--) {
      int[] clause = clauses.get(i);
      swap(clause, 1, clause[0] == falsified ? 0 : 1);
      if (isTrue(clause[0])) {
        continue;
      }
      int other = 2;
      while (other < clause.length && isTrue(negated(clause[other]))) {
        other++;
      }
      if (other < clause.length) {
        swap(clause, 1, other);
        watchers.get(clause[1]).add(clause);
        Collections.swap(clauses, i, clauses.size() - 1);
        clauses.remove(clauses.size() - 1);
      } else if (of(clause[0]).assigned) {
        return clause;
      } else {
        assign(clause[0], clause);
      }
    }
    return new int[0];
  }

  /**
   * Resolves the conflict back to the first unique implication point, and jumps to where it bites.
   */
  private void learn(int[] conflict) {
    conflicts++;
    int level = Arrays.stream(conflict).map(literal -> of(literal).level).max().orElseThrow();
    if (level == 0) {
      contradictory = true;
      return;
    }
    BitSet seen = new BitSet();
    List<Integer> learnt = new ArrayList<>();
    int[] clause = conflict;
    int position = trail.size();
    int open = 0;
    do {
      for (int literal : clause) {
        if (!seen.get(literal / 2) && of(literal).level > 0) {
          seen.set(literal / 2);
          of(literal).activity += bump;
          if (of(literal).level == level) {
            open++;
          } else {
            learnt.add(literal);
          }
        }
      }
      do {
        position--;
      } while (!seen.get(trail.get(position) / 2));
      clause = of(trail.get(position)).reason;
    } while (--open > 0);
    bump *= ACTIVITY_GROWTH;
    learnt.sort(Comparator.comparingInt(literal -> -of(literal).level));
    learnt.add(0, negated(trail.get(position)));
    int[] literals = learnt.stream().mapToInt(Integer::intValue).toArray();
    backtrack(literals.length == 1 ? 0 : of(literals[1]).level);
    if (literals.length > 1) {
      watch(literals);
    }
    assign(literals[0], literals);
  }

  /**
   * A bound gets the truth value that it has already, and anything else the one that it last had.
   */
  private boolean decide() {
    int best = -1;
    for (int i = 0; i < propositions.size(); i++) {
      Proposition next = propositions.get(i);
      if (!next.assigned && (best < 0 || next.activity > propositions.get(best).activity)) {
        best = i;
      }
    }
    if (best < 0) {
      return false;
    }
    Threshold threshold = propositions.get(best).threshold;
    boolean value =
        threshold == null
            ? propositions.get(best).value
            : simplex.valueOf(threshold.unknown()).compareTo(threshold.atMost()) <= 0;
    levelStarts.add(trail.size());
    assign(2 * best + (value ? 0 : 1), new int[0]);
    return true;
  }

  private void assign(int literal, int[] reason) {
    Proposition proposition = of(literal);
    proposition.assigned = true;
    proposition.value = literal % 2 == 0;
    proposition.level = levelStarts.size();
    proposition.reason = reason;
    trail.add(literal);
  }

  private void backtrack(int level) {
    if (level < levelStarts.size()) {
      int start = levelStarts.get(level);
      List<Integer> undone = trail.subList(start, trail.size());
      undone.forEach(literal -> of(literal).assigned = false);
      undone.clear();
      levelStarts.subList(level, levelStarts.size()).clear();
      propagated = Math.min(propagated, start);
      simplex.backtrack(start);
    }
  }

  private void watch(int[] clause) {
    watchers.get(clause[0]).add(clause);
    watchers.get(clause[1]).add(clause);
  }

  private Proposition of(int literal) {
    return propositions.get(literal / 2);
  }

  private static void swap(int[] clause, int first, int second) {
    int kept = clause[first];
    clause[first] = clause[second];
    clause[second] = kept;
  }
}
