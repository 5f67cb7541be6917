package dev.fixpoint.optimizer.set;

import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Computes EXCEPT ALL by an anti join of rows that are numbered among their equals.
 *
 * <pre>
 * Except ALL(l, r)  →  Join(ANTI, numbered l, numbered r, l.a &lt;=&gt; r.a AND l.n &lt;=&gt; r.n)
 * </pre>
 *
 * Of a row with i copies on the left and j on the right, the copies j + 1 to i have no match.
 */
public final class RewriteExceptAll extends NodeRule<SetOperation> {
  public RewriteExceptAll() {
    super(SetOperation.class);
  }

  @Override
  public LogicalPlan apply(SetOperation operation, RuleContext context) {
    return operation.type() == SetOperation.Type.EXCEPT && operation.isAll()
        ? SetJoins.ofAll(operation, JoinType.ANTI, context.ids())
        : operation;
  }
}
