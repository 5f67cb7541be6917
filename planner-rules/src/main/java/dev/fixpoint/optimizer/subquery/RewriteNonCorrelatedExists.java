package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Turns an uncorrelated EXISTS into a scalar subquery, which is computed once and reads one row.
 *
 * <pre>EXISTS q  →  isnotnull((SELECT true FROM q LIMIT 1))</pre>
 *
 * A join would have no condition. The subquery stays where it stood, so it keeps its guard.
 */
public final class RewriteNonCorrelatedExists extends NodeRule<LogicalPlan> {
  public RewriteNonCorrelatedExists() {
    super(LogicalPlan.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.SUBQUERY);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    return node.expressionsContain(Trait.SUBQUERY)
        ? node.mapExpressions(
            root -> root.transformUp(Trait.SUBQUERY, part -> rewrite(part, context)))
        : node;
  }

  private static Expression rewrite(Expression expression, RuleContext context) {
    if (!(expression instanceof Subquery subquery)
        || subquery.kind() != Subquery.Kind.EXISTS
        || subquery.isCorrelated()) {
      return expression;
    }
    LogicalPlan rows = Plans.emptyAlike(subquery.plan());
    if (context.facts().minRows(rows) > 0) {
      return Literal.TRUE;
    }
    Alias found = context.ids().alias(Literal.TRUE, "found");
    return Expressions.isNotNull(
        Subquery.scalar(new Limit(1, 0, new Project(Array.of(found), rows))));
  }
}
