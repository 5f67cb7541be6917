package dev.fixpoint.optimizer.rowcount;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Removes the sort of at most one row.
 *
 * <pre>Sort(keys, Aggregate(global, x))  →  Aggregate(global, x)</pre>
 *
 * One row has only one order.
 */
public final class OptimizeOneRowPlan extends NodeRule<Sort> {
  public OptimizeOneRowPlan() {
    super(Sort.class);
  }

  @Override
  public LogicalPlan apply(Sort sort, RuleContext context) {
    return context.facts().maxRows(sort.child()) <= 1 ? sort.child() : sort;
  }
}
