package dev.fixpoint.optimizer.regroup;

import dev.fixpoint.cost.Estimate;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import io.vavr.collection.Map;
import java.util.function.UnaryOperator;

/**
 * Groups by the columns that the filters of aggregate calls read, if those have few values. Each
 * filter is then tested once for each group instead of each row.
 *
 * <pre>
 * Aggregate([], [sum(v) FILTER (day = 1), sum(v) FILTER (day = 2), …], x)
 *   →  Aggregate([], [sum(s) FILTER (day = 1), sum(s) FILTER (day = 2), …],
 *                Aggregate([day], [sum(v) AS s], x))
 * </pre>
 *
 * Such a filter keeps or drops whole groups, whose partial results add up to the whole; see {@link
 * Decomposition}. A call that can fail keeps its filter in the first step, as its guard.
 */
public final class AggregateBeforeFilters extends NodeRule<LogicalPlan> {
  /** The first step may leave at most this share of the rows. */
  private static final double MAX_GROUPS = 0.02;

  /** Its further keys pay if each of its calls stands for at least this many. */
  private static final int MIN_CALLS_REPLACED = 3;

  public AggregateBeforeFilters() {
    super(LogicalPlan.class, PlanPattern.of(Aggregate.class), PlanPattern.of(GroupingSets.class));
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.AGGREGATE);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    Decomposition decomposition = Decomposition.of(node, UnaryOperator.identity());
    if (decomposition == null
        || decomposition.measures().count(measure -> !measure.filter().isTrue())
            < MIN_CALLS_REPLACED) {
      return node;
    }
    LogicalPlan input = node.children().head();
    Estimate rows = context.estimates().of(input);
    if (!rows.isFromStatistics() || !node.references().isSubsetOf(input.outputSet())) {
      return node;
    }
    Array<Measure> measures = decomposition.measures();
    ColumnSet tested = ColumnSet.referencedBy(measures.map(Measure::filter));
    ColumnSet fewValued =
        ColumnSet.of(
            input
                .output()
                .filter(column -> tested.contains(column) && areFew(Array.of(column), rows)));
    ColumnSet needed =
        ColumnSet.referencedBy(decomposition.kept())
            .union(ColumnSet.referencedBy(measures.flatMap(each -> deferred(each, fewValued))));
    Array<Column> keys = input.output().filter(needed::contains);
    Array<Measure> early = measures.map(measure -> early(measure, fewValued)).distinct();
    return early.size() * MIN_CALLS_REPLACED <= measures.size()
            && keys.forAll(Decomposition::canGroupBy)
            && areFew(keys, rows)
        ? inTwoSteps(decomposition, input, keys, early, fewValued, context.ids())
        : node;
  }

  private static boolean areFew(Array<Column> keys, Estimate rows) {
    return rows.distinctValues(keys) <= MAX_GROUPS * rows.rows();
  }

  /** The conjuncts of a measure's filter that wait for the second step. */
  private static Array<Expression> deferred(Measure measure, ColumnSet fewValued) {
    return measure.value().canFail() || measure.filter().canFail()
        ? Array.empty()
        : And.conjuncts(measure.filter())
            .filter(conjunct -> conjunct.references().isSubsetOf(fewValued));
  }

  private static Measure early(Measure measure, ColumnSet fewValued) {
    return new Measure(
        measure.kind(),
        measure.value(),
        And.of(And.conjuncts(measure.filter()).removeAll(deferred(measure, fewValued))));
  }

  private static LogicalPlan inTwoSteps(
      Decomposition decomposition,
      LogicalPlan input,
      Array<Column> keys,
      Array<Measure> early,
      ColumnSet fewValued,
      ColumnIds ids) {
    Map<Measure, Alias> partials =
        early.toLinkedMap(
            measure -> measure,
            measure ->
                ids.alias(
                    measure.step(null, Array.empty(), measure.filter()),
                    Decomposition.nameOf(measure)));
    return decomposition.finish(
        Aggregate.grouped(keys, partials.values().toArray(), input),
        measure ->
            measure.step(
                partials.get(early(measure, fewValued)).get().column(),
                Array.empty(),
                And.of(deferred(measure, fewValued))),
        ids);
  }
}
