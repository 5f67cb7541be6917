package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Turns IN and EXISTS into joins, in any node that has no correlated scalar subquery.
 *
 * <pre>
 * Filter(EXISTS q, x)      →  Join SEMI(x, q)
 * Filter(a NOT IN q, x)    →  Join ANTI((a = b) OR isnull(a = b), x, q)
 * Project([a IN q], x)     →  Project([m], Join MARK [a = b AS m](x, q))</pre>
 *
 * The mark of a mark join is three-valued, as IN is. {@link DependentJoins} then removes the
 * correlation, and {@link Hoisting} keeps the subquery's guard.
 */
public final class RewritePredicateSubquery extends NodeRule<LogicalPlan> {
  public RewritePredicateSubquery() {
    super(LogicalPlan.class);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    return node.expressionsContain(Trait.SUBQUERY)
            && !RewriteCorrelatedScalarSubquery.appliesTo(node)
        ? new Unnesting(context).of(node)
        : node;
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.SUBQUERY);
  }
}
