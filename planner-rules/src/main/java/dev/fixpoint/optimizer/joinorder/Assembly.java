package dev.fixpoint.optimizer.joinorder;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.optimizer.joingraph.JoinGraph;
import dev.fixpoint.optimizer.joingraph.JoinInput;
import dev.fixpoint.optimizer.regroup.Decomposition;
import dev.fixpoint.optimizer.regroup.Measure;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds the plan of a {@link Candidate}.
 *
 * <p>A grouped row stands for several, and carries their number as a <em>weight</em>. A joined row
 * stands for the product of its weights. So a sum or count is multiplied by every weight but the
 * one that was counted beside it, which it includes already (Yan and Larson's eager aggregation).
 */
final class Assembly {
  /** A count of the rows that were grouped. A row that a left join padded counts once. */
  private record Weight(Column column, boolean isPadded) {
    Expression value() {
      return isPadded ? Expressions.coalesce(Array.of(column, Literal.of(1L))) : column;
    }
  }

  /** A measure's result so far, and the weight that it includes. */
  private record Partial(Column column, @Nullable Column weight, boolean isFiltered) {}

  /** A plan, with the weights and partial results among its columns. */
  static final class Part {
    private final LogicalPlan plan;
    private final Array<Weight> weights;
    private final Map<Measure, Partial> partials;

    private Part(LogicalPlan plan, Array<Weight> weights, Map<Measure, Partial> partials) {
      this.plan = plan;
      this.weights = weights;
      this.partials = partials;
    }

    LogicalPlan plan() {
      return plan;
    }

    /** Whether its rows can be aggregated as they are. */
    boolean isUnaggregated() {
      return weights.isEmpty() && partials.isEmpty();
    }

    AggregateCall lastStep(Measure measure) {
      return step(measure, true);
    }

    private AggregateCall step(Measure measure, boolean filters) {
      Partial partial = partials.get(measure);
      Array<Expression> factors =
          weights
              .filter(weight -> partial == null || !weight.column().equals(partial.weight()))
              .map(Weight::value);
      boolean isPending = filters && (partial == null || !partial.isFiltered());
      return measure.step(
          partial == null ? null : partial.column(),
          factors,
          isPending ? measure.filter() : Literal.TRUE);
    }
  }

  private final JoinGraph graph;
  private final List<LogicalPlan> plans;
  private final Demands demands;
  private final Placements placements;
  private final ColumnIds ids;

  Assembly(JoinGraph graph, List<LogicalPlan> plans, Demands demands, ColumnIds ids) {
    this.graph = graph;
    this.plans = plans;
    this.demands = demands;
    this.placements = new Placements(graph);
    this.ids = ids;
  }

  Part of(Candidate candidate) {
    if (candidate.step() == Candidate.Step.INPUT) {
      JoinInput input = inputOf(candidate);
      return new Part(
          Filter.of(placements.ofInput(input), plans.get(input.index())), Array.empty(), Map.of());
    }
    Candidate left = requireNonNull(candidate.left());
    if (candidate.step() == Candidate.Step.GROUP) {
      return group(left);
    }
    Candidate right = requireNonNull(candidate.right());
    Part first = of(left);
    Part second = of(right);
    Map<Measure, Partial> partials = new HashMap<>(first.partials);
    partials.putAll(second.partials);
    if (candidate.step() == Candidate.Step.DEPENDENT_JOIN) {
      Join join =
          placements.ofDependentJoin(left, inputOf(right)).withSides(first.plan, second.plan);
      boolean swaps = join.type() == JoinType.LEFT && right.rows() > left.rows();
      LogicalPlan joined =
          swaps ? new Join(JoinType.RIGHT, second.plan, first.plan, join.condition()) : join;
      return new Part(
          Filter.of(placements.afterDependentJoin(left, inputOf(right)), joined),
          first.weights.appendAll(second.weights.map(weight -> new Weight(weight.column(), true))),
          partials);
    }
    JoinType type =
        candidate.step() == Candidate.Step.FILTERING_JOIN ? JoinType.SEMI : JoinType.INNER;
    return new Part(
        new Join(type, first.plan, second.plan, And.of(placements.ofInnerJoin(left, right))),
        first.weights.appendAll(second.weights),
        partials);
  }

  private JoinInput inputOf(Candidate candidate) {
    return graph.inputs().get(Long.numberOfTrailingZeros(candidate.inputs()));
  }

  private Part group(Candidate input) {
    Part rows = of(input);
    // Measures that differ only in a filter that comes later have the same call here.
    Map<AggregateCall, Alias> calls = new LinkedHashMap<>();
    Column weight = null;
    if (demands.countsDuplicates()) {
      AggregateCall count = Measure.count(rows.weights.map(Weight::value));
      weight = calls.computeIfAbsent(count, call -> ids.alias(call, "weight")).column();
    }
    Map<Measure, Partial> partials = new HashMap<>();
    for (Demands.Placed placed : demands.measures()) {
      if (demands.isComputedBy(placed, input.inputs())) {
        boolean filters = demands.appliesFilter(placed, input.inputs());
        Alias call =
            calls.computeIfAbsent(
                rows.step(placed.measure(), filters),
                step -> ids.alias(step, Decomposition.nameOf(placed.measure())));
        partials.put(placed.measure(), new Partial(call.column(), weight, filters));
      }
    }
    return new Part(
        Aggregate.grouped(
            Array.ofAll(
                requireNonNull(demands.groupingKeys(input, demands.carriedBy(input.inputs())))),
            Array.ofAll(calls.values()),
            rows.plan),
        weight == null ? Array.empty() : Array.of(new Weight(weight, false)),
        partials);
  }
}
