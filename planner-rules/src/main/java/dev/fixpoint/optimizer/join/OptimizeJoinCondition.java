package dev.fixpoint.optimizer.join;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Turns a null-safe equality that is spelled out into the operator, on which an engine can hash.
 *
 * <pre>Join(l, r, a = b OR (isnull(a) AND isnull(b)))  →  Join(l, r, a &lt;=&gt; b)</pre>
 *
 * Where just one of the two is NULL, the first is NULL and the second false: no match either way.
 */
public final class OptimizeJoinCondition extends NodeRule<Join> {
  public OptimizeJoinCondition() {
    super(Join.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.OR);
  }

  @Override
  public LogicalPlan apply(Join join, RuleContext context) {
    Expression condition = join.condition();
    if (!condition.contains(Trait.OR) || !condition.contains(Trait.NULL_TEST)) {
      return join;
    }
    return join.withCondition(
        condition instanceof And
            ? condition.mapChildren(OptimizeJoinCondition::simplify)
            : simplify(condition));
  }

  private static Expression simplify(Expression conjunct) {
    Array<Expression> alternatives = Or.disjuncts(conjunct);
    if (alternatives.size() != 2 || !conjunct.isDeterministic() || conjunct.canFail()) {
      return conjunct;
    }
    for (int i = 0; i < 2; i++) {
      Expression equality = alternatives.get(i);
      if (equality.is(Operator.EQUAL) && testsBothForNull(alternatives.get(1 - i), equality)) {
        return Expressions.nullSafeEqual(equality.children().get(0), equality.children().get(1));
      }
    }
    return conjunct;
  }

  private static boolean testsBothForNull(Expression condition, Expression equality) {
    Array<Expression> tests = And.conjuncts(condition);
    return tests.size() == 2
        && equality.children().forAll(side -> tests.contains(Expressions.isNull(side)))
        && !equality.children().get(0).equals(equality.children().get(1));
  }
}
