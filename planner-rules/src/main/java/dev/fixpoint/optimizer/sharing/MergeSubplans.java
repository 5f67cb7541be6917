package dev.fixpoint.optimizer.sharing;

import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Computes global aggregates over one input together, in scalar subqueries or anywhere else.
 *
 * <pre>
 * SELECT (SELECT sum(a) FROM t WHERE b = 1), (SELECT max(a) FROM t WHERE b = 2)
 *   →  WITH shared AS (SELECT sum(a) FILTER (WHERE b = 1) s, max(a) FILTER (WHERE b = 2) m
 *                      FROM t WHERE b = 1 OR b = 2)
 *      SELECT (SELECT s FROM shared), (SELECT m FROM shared)
 * </pre>
 *
 * Each function sees the rows that it saw before; see {@link Fusion}. The shared result is one row,
 * so this needs no statistics to pay.
 */
public final class MergeSubplans extends PlanPass {
  public MergeSubplans() {}

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.AGGREGATE);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    return SubplanSharing.share(
        plan,
        context,
        node -> node instanceof Aggregate aggregate && aggregate.isGlobal(),
        shared -> true);
  }
}
