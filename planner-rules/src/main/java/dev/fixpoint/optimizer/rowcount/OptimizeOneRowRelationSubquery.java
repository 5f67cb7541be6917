package dev.fixpoint.optimizer.rowcount;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Replaces a scalar subquery that reads no table by its value.
 *
 * <pre>
 * (SELECT 1 + 2)  →  1 + 2
 * (empty)         →  NULL
 * </pre>
 *
 * A nondeterministic value stays in its subquery, which draws it once for all rows.
 */
public final class OptimizeOneRowRelationSubquery extends NodeRule<LogicalPlan> {
  public OptimizeOneRowRelationSubquery() {
    super(LogicalPlan.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.SUBQUERY);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    return node.contains(Trait.SUBQUERY) && node.expressionsContain(Trait.VALUES)
        ? node.mapExpressions(
            root -> root.transformUp(Trait.SUBQUERY, OptimizeOneRowRelationSubquery::valueOf))
        : node;
  }

  private static Expression valueOf(Expression expression) {
    if (!(expression instanceof Subquery subquery) || subquery.kind() != Subquery.Kind.SCALAR) {
      return expression;
    }
    if (KnownRows.areNone(subquery.plan())) {
      return Literal.nullOf(subquery.type());
    }
    Array<NamedExpression> row = KnownRows.onlyRow(subquery.plan());
    return row != null && subquery.isDeterministic() ? row.head().expression() : subquery;
  }
}
