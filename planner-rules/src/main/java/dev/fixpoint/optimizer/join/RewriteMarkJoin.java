package dev.fixpoint.optimizer.join;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.optimizer.predicate.Conjuncts;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;

/**
 * Turns a mark join into a semi or anti join where a filter wants only one value of the mark.
 *
 * <pre>
 * Filter(m, Join(MARK, l, r, c, test AS m))  →  Project(l, true AS m, Join(SEMI, l, r, c AND test))
 * </pre>
 *
 * The mark is false only if the test is false for every match, so the anti join also drops the rows
 * for which some test is NULL.
 */
public final class RewriteMarkJoin extends NodeRule<Filter> {
  public RewriteMarkJoin() {
    super(PlanPattern.of(Filter.class, Join.class));
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    if (!(filter.child() instanceof Join join)
        || join.type() != JoinType.MARK
        || Conjuncts.isNondeterministic(filter)
        || Conjuncts.isNondeterministic(join)) {
      return filter;
    }
    Column mark = join.markColumn();
    Array<Expression> conjuncts = filter.conjuncts();
    boolean wanted = conjuncts.contains(mark);
    if (!wanted && !conjuncts.contains(Expressions.not(mark))) {
      return filter;
    }
    Expression test =
        wanted ? join.markTest() : Expressions.coalesce(Array.of(join.markTest(), Literal.TRUE));
    Join matched =
        new Join(
            wanted ? JoinType.SEMI : JoinType.ANTI,
            join.left(),
            join.right(),
            And.of(join.condition(), test));
    Array<NamedExpression> items =
        Array.<NamedExpression>narrow(join.left().output())
            .append(new Alias(Literal.of(wanted), mark));
    return Filter.of(
        conjuncts.remove(wanted ? mark : Expressions.not(mark)), new Project(items, matched));
  }
}
