package dev.fixpoint.optimizer.rowcount;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Or;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Replaces an inner, semi or anti join with a query without FROM by a filter on the other side.
 *
 * <pre>Join(x, Project(5 AS n, one row), a &gt; n)  →  Filter(a &gt; n, Project(x, 5 AS n, x))
 * </pre>
 *
 * Each row meets the condition once, as it did. The single row is now computed for each of them, so
 * it must be made of constants.
 */
public final class EliminateOneRowJoin extends NodeRule<Join> {
  public EliminateOneRowJoin() {
    super(Join.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.VALUES);
  }

  @Override
  public LogicalPlan apply(Join join, RuleContext context) {
    Expression condition = join.condition();
    return switch (join.type()) {
      case INNER -> {
        LogicalPlan result = filtered(join, join.left(), join.right(), condition);
        yield result == join ? filtered(join, join.right(), join.left(), condition) : result;
      }
      case SEMI, ANTI -> filtered(join, join.left(), join.right(), condition);
      default -> join;
    };
  }

  private static LogicalPlan filtered(
      Join join, LogicalPlan rows, LogicalPlan single, Expression condition) {
    Array<NamedExpression> row = KnownRows.onlyRow(single);
    if (row == null || !row.forAll(entry -> entry.expression() instanceof Literal)) {
      return join;
    }
    Expression keeps = join.type() == JoinType.ANTI ? isNotMet(condition) : condition;
    LogicalPlan pairs = Project.of(row.prependAll(rows.output()), rows);
    return Project.of(join.output(), Filter.of(Array.of(keeps), pairs));
  }

  /** Like a join, it stops at a conjunct that is NULL, where an AND under the NOT would go on. */
  private static Expression isNotMet(Expression condition) {
    return Or.of(
        And.conjuncts(condition)
            .map(conjunct -> Expressions.coalesce(Array.of(conjunct, Literal.FALSE)))
            .map(Expressions::not));
  }
}
