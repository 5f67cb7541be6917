package dev.fixpoint.optimizer.column;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;

/**
 * Removes the columns that nothing reads, as near to where they arise as it can.
 *
 * <pre>
 * Project(l.a, Join(l, r, l.k = r.k))  →  Project(l.a, Join(Project(a, k, l), Project(k, r), …))
 * </pre>
 *
 * Whatever compares whole rows needs all of them, as does a foreign node. An aggregate keeps its
 * keys, which decide how many rows it has. A shared CTE keeps what any of its uses reads, and a
 * recursive one also what later rounds are computed from.
 */
public final class ColumnPruning extends PlanPass {
  public ColumnPruning() {}

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    return new Pruner().whole(plan);
  }
}
