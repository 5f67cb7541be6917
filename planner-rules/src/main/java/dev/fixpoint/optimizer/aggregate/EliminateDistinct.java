package dev.fixpoint.optimizer.aggregate;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;

/**
 * Removes DISTINCT from an aggregate call where it changes nothing.
 *
 * <pre>
 * max(DISTINCT a)     →  max(a)
 * count(DISTINCT id)  →  count(id)  where id is unique within each group
 * </pre>
 *
 * Floating-point arguments keep it, since it turns -0.0 into 0.0.
 */
public final class EliminateDistinct extends NodeRule<Aggregate> {
  public EliminateDistinct() {
    super(Aggregate.class);
  }

  @Override
  public LogicalPlan apply(Aggregate aggregate, RuleContext context) {
    return aggregate.withAggregates(
        Trees.map(
            aggregate.aggregates(),
            entry -> {
              AggregateCall call = Aggregates.callOf(entry);
              return call.isDistinct() && isNeedless(call, aggregate, context.facts())
                  ? new Alias(call.withDistinct(false), entry.column())
                  : entry;
            }));
  }

  private static boolean isNeedless(AggregateCall call, Aggregate aggregate, PlanFacts facts) {
    Array<Expression> compared =
        call.arguments().appendAll(aggregate.keys().map(NamedExpression::expression));
    return Aggregates.areExact(call.arguments())
        && (call.routine().has(Property.IGNORES_DUPLICATES)
            || facts.isUnique(aggregate.child(), ColumnSet.among(compared)));
  }
}
