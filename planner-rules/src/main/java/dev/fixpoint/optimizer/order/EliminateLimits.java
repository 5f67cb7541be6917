package dev.fixpoint.optimizer.order;

import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Removes a limit that keeps every row, and replaces one that keeps none by the empty relation.
 *
 * <pre>
 * Limit(10, x of at most 3 rows)  →  x
 * Limit(0, x)                     →  empty
 * </pre>
 *
 * The bound on the input's rows holds whatever the tables contain.
 */
public final class EliminateLimits extends NodeRule<Limit> {
  public EliminateLimits() {
    super(Limit.class);
  }

  @Override
  public LogicalPlan apply(Limit limit, RuleContext context) {
    if (context.facts().maxRows(limit) == 0) {
      return Values.empty(limit.output());
    }
    return limit.offset() == 0 && context.facts().maxRows(limit.child()) <= limit.count()
        ? limit.child()
        : limit;
  }
}
