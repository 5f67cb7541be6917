package dev.fixpoint.optimizer.set;

import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Computes INTERSECT ALL by a semi join of rows that are numbered among their equals.
 *
 * <pre>
 * Intersect ALL(l, r)  →  Join(SEMI, numbered l, numbered r, l.a &lt;=&gt; r.a AND l.n &lt;=&gt; r.n)
 * </pre>
 *
 * Of a row with i copies on the left and j on the right, the copies 1 to min(i, j) have a match.
 */
public final class RewriteIntersectAll extends NodeRule<SetOperation> {
  public RewriteIntersectAll() {
    super(SetOperation.class);
  }

  @Override
  public LogicalPlan apply(SetOperation operation, RuleContext context) {
    return operation.type() == SetOperation.Type.INTERSECT && operation.isAll()
        ? SetJoins.ofAll(operation, JoinType.SEMI, context.ids())
        : operation;
  }
}
