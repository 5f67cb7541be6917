package dev.fixpoint.optimizer.joinorder;

import static java.lang.Math.min;

import dev.fixpoint.cost.CostModel;
import dev.fixpoint.cost.Estimate;
import dev.fixpoint.cost.RowEstimator;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.optimizer.joingraph.JoinGraph;
import dev.fixpoint.optimizer.joingraph.JoinInput;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Estimates and prices the steps that the search tries, and offers their results to a {@link
 * Subproblem}.
 */
final class Steps {
  /** A grouping must leave at most this share of its rows, since estimates of groups are rough. */
  private static final double MAX_GROUPS = 0.5;

  private final JoinGraph graph;
  private final List<LogicalPlan> plans;
  private final Demands demands;
  private final Placements placements;
  private final RuleContext context;
  private final CostModel model;
  private final boolean ignoresDuplicates;

  /** Nothing that costs more than this can be part of the best plan. */
  double bound = Double.POSITIVE_INFINITY;

  Steps(JoinGraph graph, List<LogicalPlan> plans, Demands demands, RuleContext context) {
    this.graph = graph;
    this.plans = plans;
    this.demands = demands;
    this.placements = new Placements(graph);
    this.context = context;
    this.model = context.estimates().settings().model();
    this.ignoresDuplicates = !demands.countsDuplicates();
  }

  /** Inputs cost the same in every order, so they count as free. */
  Candidate input(JoinInput input) {
    Estimate estimate =
        context.estimates().of(plans.get(input.index())).filter(placements.ofInput(input));
    return new Candidate(
        Candidate.Step.INPUT, input.bit(), input.bit(), true, estimate, 0, null, null);
  }

  /** The cost of a finished candidate, with that of handing its rows to an aggregate. */
  double total(Candidate candidate) {
    return candidate.cost() + (demands.allowsGrouping() ? model.aggregate(candidate.rows(), 0) : 0);
  }

  void setFloor(Subproblem finished) {
    finished.floor = Double.POSITIVE_INFINITY;
    for (Candidate candidate : finished.candidates()) {
      finished.floor = min(finished.floor, floor(candidate));
    }
  }

  /** A candidate's cost, with that of reading its rows on the cheaper side of a join. */
  private double floor(Candidate candidate) {
    return candidate.cost()
        + min(
            model.hashJoin(JoinType.INNER, candidate.rows(), 0, 0),
            model.hashJoin(JoinType.INNER, 0, candidate.rows(), 0));
  }

  void joinPlain(Subproblem left, Subproblem right, Subproblem result) {
    Candidate first = left.plain();
    Candidate second = right.plain();
    Candidate best = result.plain();
    if (first != null
        && second != null
        && !(floor(first) + floor(second) > (best == null ? bound : min(bound, best.cost())))) {
      if (result.plainEstimate == null) {
        result.plainEstimate = adjusted(join(first, second, left, right, null));
      }
      offer(join(first, second, left, right, result.plainEstimate), result);
    }
  }

  /** Asks the engine's estimator, if there is one. */
  private Estimate adjusted(Candidate join) {
    RowEstimator estimator = context.estimates().settings().estimator();
    return estimator == RowEstimator.BUILT_IN
        ? join.estimate()
        : join.estimate()
            .withRows(
                estimator.rows(
                    new Assembly(graph, plans, demands, context.ids()).of(join).plan(),
                    join.rows()));
  }

  /** Tries the joins of which a side is grouped, or only filters. */
  void joinReduced(Subproblem left, Subproblem right, Subproblem result) {
    if (!demands.allowsGrouping()) {
      return;
    }
    List<Candidate> rights = right.candidates();
    for (Candidate first : left.candidates()) {
      for (Candidate second : rights) {
        if (floor(first) + floor(second) >= min(bound, result.ceiling())) {
          continue;
        }
        if (ignoresDuplicates && right.dependent == null && (left.neighbors & right.inputs) != 0) {
          boolean filtersLeft = filter(first, second, left, result);
          if (filter(second, first, right, result) || filtersLeft) {
            continue;
          }
        }
        if (!first.isPlain() || !second.isPlain()) {
          offer(join(first, second, left, right, null), result);
        }
      }
    }
  }

  void group(Subproblem subproblem) {
    if (!demands.allowsGrouping()
        || (subproblem.dependent != null && subproblem.dependent.type() != JoinType.LEFT)) {
      return;
    }
    for (Candidate input : subproblem.candidates()) {
      List<Column> keys =
          input.step() == Candidate.Step.GROUP
                  || input.cost() + input.rows() > subproblem.ceiling()
                  || input.rows() < 2
                  || input.cost() + model.aggregate(input.rows(), 0) >= bound
              ? null
              : demands.groupingKeys(input, subproblem.carried(demands));
      if (keys != null) {
        Estimate groups = input.estimate().groupBy(keys);
        if (groups.rows() <= MAX_GROUPS * input.rows()) {
          offer(
              new Candidate(
                  Candidate.Step.GROUP,
                  input.inputs(),
                  input.visible(),
                  false,
                  groups,
                  input.cost() + model.aggregate(input.rows(), groups.rows()),
                  input,
                  null),
              subproblem);
        }
      }
    }
  }

  private void offer(Candidate candidate, Subproblem result) {
    if (!(candidate.cost() > bound)) {
      result.offer(candidate);
    }
  }

  private boolean filter(
      Candidate kept, Candidate filtering, Subproblem ofKept, Subproblem result) {
    if (!demands.onlyFilters(kept, filtering, result)) {
      return false;
    }
    Estimate estimate = placements.estimate(JoinType.SEMI, kept, filtering);
    double cost =
        price(
            JoinType.SEMI,
            (ofKept.keyedNeighbors & filtering.inputs()) != 0,
            kept,
            filtering,
            estimate.rows());
    offer(
        new Candidate(
            Candidate.Step.FILTERING_JOIN,
            result.inputs,
            kept.visible(),
            false,
            estimate,
            cost,
            kept,
            filtering),
        result);
    return true;
  }

  private Candidate join(
      Candidate first,
      Candidate second,
      Subproblem left,
      Subproblem right,
      @Nullable Estimate known) {
    long inputs = left.inputs | right.inputs;
    boolean isPlain = first.isPlain() && second.isPlain();
    JoinInput dependent = right.dependent;
    if (dependent != null) {
      Join join = placements.ofDependentJoin(first, dependent);
      Array<Expression> after = placements.afterDependentJoin(first, dependent);
      Estimate joined =
          known != null && after.isEmpty()
              ? known
              : first.estimate().join(join.type(), second.estimate(), join.conjuncts());
      boolean hasKey =
          first
              .estimate()
              .hasJoinKey(
                  second.estimate(),
                  join.type() == JoinType.MARK
                      ? join.conjuncts().append(join.markTest())
                      : join.conjuncts());
      double cost = price(join.type(), hasKey, first, second, joined.rows());
      return new Candidate(
          Candidate.Step.DEPENDENT_JOIN,
          inputs,
          first.visible(),
          isPlain,
          known == null ? joined.filter(after) : known,
          cost,
          first,
          second);
    }
    Estimate estimate = known == null ? placements.estimate(JoinType.INNER, first, second) : known;
    boolean hasKey = (left.keyedNeighbors & right.inputs) != 0;
    double straight = price(JoinType.INNER, hasKey, first, second, estimate.rows());
    double swapped = price(JoinType.INNER, hasKey, second, first, estimate.rows());
    boolean swaps = swapped < straight;
    return new Candidate(
        Candidate.Step.INNER_JOIN,
        inputs,
        first.visible() | second.visible(),
        isPlain,
        estimate,
        swaps ? swapped : straight,
        swaps ? second : first,
        swaps ? first : second);
  }

  private double price(
      JoinType type, boolean hasKey, Candidate left, Candidate right, double rows) {
    return left.cost()
        + right.cost()
        + (hasKey
            ? model.hashJoin(type, left.rows(), right.rows(), rows)
            : model.nestedLoopJoin(type, left.rows(), right.rows(), rows));
  }
}
