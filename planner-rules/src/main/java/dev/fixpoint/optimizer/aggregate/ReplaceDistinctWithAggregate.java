package dev.fixpoint.optimizer.aggregate;

import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;

/**
 * Computes DISTINCT by grouping, so that later rules and engines have one operator less to know.
 *
 * <pre>Distinct(x)  →  Aggregate(columns of x, [], x)</pre>
 *
 * Both take NULL to equal NULL, and give no row on empty input.
 */
public final class ReplaceDistinctWithAggregate extends NodeRule<Distinct> {
  public ReplaceDistinctWithAggregate() {
    super(Distinct.class);
  }

  @Override
  public LogicalPlan apply(Distinct distinct, RuleContext context) {
    return Aggregate.grouped(distinct.output(), Array.empty(), distinct.child());
  }
}
