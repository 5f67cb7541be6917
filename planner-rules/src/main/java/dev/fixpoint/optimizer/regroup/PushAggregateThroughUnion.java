package dev.fixpoint.optimizer.regroup;

import dev.fixpoint.cost.Estimates;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Union;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.function.UnaryOperator;

/**
 * Aggregates each input of a union before the union, where that leaves few rows.
 *
 * <pre>
 * Aggregate([k], [sum(v)], Union(x, y))
 *   →  Aggregate([k], [sum(s)], Union(Aggregate([k], [sum(v) AS s], x), Aggregate([k], [sum(v) AS s], y)))
 * </pre>
 *
 * Each row of the union is in one input, so the partial results add up to the whole; see {@link
 * Decomposition}. It pays where an input holds joins, since the partial aggregate can then go below
 * those.
 */
public final class PushAggregateThroughUnion extends NodeRule<LogicalPlan> {
  /** The partial groups may be at most this share of the union's rows. */
  private static final double MAX_GROUPS = 0.1;

  public PushAggregateThroughUnion() {
    super(LogicalPlan.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.UNION);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    if (node.children().size() != 1
        || !(node.children().head() instanceof Union union)
        || !union.contains(Trait.JOIN)) {
      return node;
    }
    Decomposition decomposition = Decomposition.of(node, UnaryOperator.identity());
    if (decomposition == null || !node.references().isSubsetOf(union.outputSet())) {
      return node;
    }
    ColumnSet kept = ColumnSet.referencedBy(decomposition.kept());
    Array<Column> keys = union.output().filter(kept::contains);
    if (!keys.forAll(Decomposition::canGroupBy)
        || !leavesFewRows(union, keys, context.estimates())) {
      return node;
    }
    Array<Measure> measures = decomposition.measures();
    Array<LogicalPlan> inputs =
        union.children().map(input -> partial(union, input, keys, measures, context.ids()));
    Array<Column> partials = inputs.head().output().drop(keys.size()).map(context.ids()::freshLike);
    return decomposition.finish(
        new Union(inputs, keys.appendAll(partials)),
        measure ->
            measure.step(partials.get(measures.indexOf(measure)), Array.empty(), Literal.TRUE),
        context.ids());
  }

  private static boolean leavesFewRows(Union union, Array<Column> keys, Estimates estimates) {
    double groups = 0;
    for (LogicalPlan input : union.children()) {
      Substitution renaming = Substitution.of(union.output(), input.output());
      groups += estimates.of(input).distinctValues(keys.map(renaming::valueOf));
    }
    return estimates.of(union).isFromStatistics() && groups <= MAX_GROUPS * estimates.rows(union);
  }

  private static LogicalPlan partial(
      Union union, LogicalPlan input, Array<Column> keys, Array<Measure> measures, ColumnIds ids) {
    Substitution renaming = Substitution.of(union.output(), input.output());
    return Aggregate.grouped(
        keys.map(key -> (Column) renaming.valueOf(key)),
        measures.map(
            measure ->
                ids.alias(
                    renaming.apply(measure.step(null, Array.empty(), measure.filter())),
                    Decomposition.nameOf(measure))),
        input);
  }
}
