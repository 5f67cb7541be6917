package dev.fixpoint.optimizer.set;

import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Computes INTERSECT by a semi join.
 *
 * <pre>Intersect(l, r)  →  Aggregate([l.a], Join(SEMI, l, r, l.a &lt;=&gt; r.a))</pre>
 *
 * The comparison is null-safe and the result is grouped, because a set operation takes NULL to
 * equal NULL and gives each row once.
 */
public final class ReplaceIntersectWithSemiJoin extends NodeRule<SetOperation> {
  public ReplaceIntersectWithSemiJoin() {
    super(SetOperation.class);
  }

  @Override
  public LogicalPlan apply(SetOperation operation, RuleContext context) {
    return operation.type() == SetOperation.Type.INTERSECT && !operation.isAll()
        ? SetJoins.ofDistinct(operation, JoinType.SEMI)
        : operation;
  }
}
