package dev.fixpoint.optimizer.aggregate;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Replaces an aggregate whose every group is a single row by a projection.
 *
 * <pre>Aggregate([id], [max(a), count(1)], x)  →  Project(id, a, 1, x)  where id is unique</pre>
 *
 * Each function must say what it gives for one row. A global aggregate needs exactly one, since it
 * has a row on empty input too. Floating-point keys stay grouped, which turns -0.0 into 0.0.
 */
public final class RemoveRedundantAggregates extends NodeRule<Aggregate> {
  /** Without one of these a plan can be empty, which saves deriving its bounds. */
  private static final TraitSet MAY_ALWAYS_HAVE_ROW =
      TraitSet.of(Trait.VALUES, Trait.AGGREGATE, Trait.GROUPING_SETS);

  public RemoveRedundantAggregates() {
    super(Aggregate.class);
  }

  @Override
  public LogicalPlan apply(Aggregate aggregate, RuleContext context) {
    LogicalPlan input = aggregate.child();
    if (aggregate.isGlobal()
        && (!input.containsAny(MAY_ALWAYS_HAVE_ROW) || context.facts().minRows(input) == 0)) {
      return aggregate;
    }
    Array<Expression> keys = aggregate.keys().map(NamedExpression::expression);
    if (!aggregate.aggregates().map(Aggregates::callOf).forAll(call -> isKnownOnOneRow(call))
        || !Aggregates.areExact(keys)
        || !context.facts().isUnique(input, ColumnSet.among(keys))) {
      return aggregate;
    }
    Array<NamedExpression> values =
        aggregate
            .aggregates()
            .map(entry -> entry.withExpression(onOneRow(Aggregates.callOf(entry))));
    return new Project(aggregate.keys().appendAll(values), input);
  }

  private static boolean isKnownOnOneRow(AggregateCall call) {
    return call.routine().has(Property.COUNTS_ROWS)
        || (call.routine().has(Property.IDENTITY_ON_ONE_ROW)
            && (!call.isDistinct() || Aggregates.areExact(call.arguments())));
  }

  private static Expression onOneRow(AggregateCall call) {
    Expression value =
        call.routine().has(Property.COUNTS_ROWS)
            ? Case.of(
                And.of(call.arguments().map(Expressions::isNotNull)),
                Literal.of(1L),
                Literal.of(0L))
            : call.arguments().head();
    return call.filter().isTrue() ? value : Case.of(call.filter(), value, call.valueOnNoRows());
  }
}
