package dev.fixpoint.optimizer.set;

import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Computes EXCEPT by an anti join.
 *
 * <pre>Except(l, r)  →  Aggregate([l.a], Join(ANTI, l, r, l.a &lt;=&gt; r.a))</pre>
 *
 * The comparison is null-safe and the result is grouped, because a set operation takes NULL to
 * equal NULL and gives each row once.
 */
public final class ReplaceExceptWithAntiJoin extends NodeRule<SetOperation> {
  public ReplaceExceptWithAntiJoin() {
    super(SetOperation.class);
  }

  @Override
  public LogicalPlan apply(SetOperation operation, RuleContext context) {
    return operation.type() == SetOperation.Type.EXCEPT && !operation.isAll()
        ? SetJoins.ofDistinct(operation, JoinType.ANTI)
        : operation;
  }
}
