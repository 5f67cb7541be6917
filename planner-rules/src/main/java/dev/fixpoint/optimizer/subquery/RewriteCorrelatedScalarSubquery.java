package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Turns the correlated scalar subqueries of a node into joins, and with them its IN and EXISTS,
 * which may guard them.
 *
 * <pre>
 * Project([(SELECT b FROM y WHERE k = a)], x)         →  Project([b], Join SINGLE(k = a, x, y))
 * Project([(SELECT count(*) FROM y WHERE k = a)], x)  →
 *     Project([coalesce(n, 0)], Join LEFT(k = a, x, Aggregate([k], [count(1) AS n], y)))</pre>
 *
 * A single join fails on a second match, as the subquery would. An uncorrelated scalar subquery is
 * computed once, and stays an expression.
 */
public final class RewriteCorrelatedScalarSubquery extends NodeRule<LogicalPlan> {
  public RewriteCorrelatedScalarSubquery() {
    super(LogicalPlan.class);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    return appliesTo(node) ? new Unnesting(context).of(node) : node;
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.SUBQUERY);
  }

  static boolean appliesTo(LogicalPlan node) {
    return node.expressionsContain(Trait.SUBQUERY)
        && node.expressions()
            .exists(
                root ->
                    Hoisting.holds(
                        root,
                        found -> found.kind() == Subquery.Kind.SCALAR && found.isCorrelated()));
  }
}
