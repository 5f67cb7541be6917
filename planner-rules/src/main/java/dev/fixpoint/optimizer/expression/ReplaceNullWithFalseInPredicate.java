package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;

/**
 * Simplifies the condition of a filter or join, for which NULL is as good as false.
 *
 * <pre>
 * a OR NULL                          →  a OR false
 * a &lt;=&gt; 1                            →  a = 1
 * coalesce(a, 0) &gt; 0                 →  a &gt; 0
 * CASE WHEN c THEN r ELSE false END  →  c AND r
 * CASE WHEN c THEN true ELSE r END   →  c OR r
 * </pre>
 *
 * It reaches through AND, OR and CASE, but not through NOT. Where false would have kept something
 * that can fail from being evaluated and NULL would not, false stays.
 */
public final class ReplaceNullWithFalseInPredicate extends NodeRule<LogicalPlan> {
  public ReplaceNullWithFalseInPredicate() {
    super(LogicalPlan.class, PlanPattern.of(Filter.class), PlanPattern.of(Join.class));
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.FILTER, Trait.JOIN);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    if (!(node instanceof Filter || node instanceof Join)) {
      return node;
    }
    Expression condition = node.expressions().get(0);
    // False and NULL both stop a filter, so one conjunct's outcome guards the next either way.
    Expression simpler =
        condition instanceof And
            ? condition.mapChildren(ReplaceNullWithFalseInPredicate::simplify)
            : simplify(condition);
    return simpler == condition
        ? node
        : node.withExpressions(node.expressions().update(0, simpler));
  }

  /** A condition that is true of the same rows; the same object if there is no simpler one. */
  static Expression simplify(Expression condition) {
    boolean guardsNothing = !condition.canFail() && condition.isDeterministic();
    return DeepStack.isNeededFor(condition.height())
        ? DeepStack.call(() -> simplify(condition, guardsNothing))
        : simplify(condition, guardsNothing);
  }

  private static Expression simplify(Expression condition, boolean guardsNothing) {
    if (condition instanceof Connective) {
      return condition.mapChildren(operand -> simplify(operand, guardsNothing));
    }
    if (condition instanceof Case choice) {
      return simplifyCase(choice, guardsNothing);
    }
    if (guardsNothing && condition instanceof Call call && comparesWithConstant(call)) {
      return call.is(Operator.NULL_SAFE_EQUAL)
          ? Expressions.equal(call.argument(0), call.argument(1))
          : withoutFutileDefault(call);
    }
    return condition.isNull() ? Literal.FALSE : condition;
  }

  private static boolean comparesWithConstant(Call call) {
    return (call.operator().isComparison() || call.is(Operator.NULL_SAFE_EQUAL))
        && call.argument(1) instanceof Literal constant
        && !constant.isNull();
  }

  /** A default that does not pass the comparison does no better than the NULL that it replaces. */
  private static Expression withoutFutileDefault(Call comparison) {
    if (!(comparison.argument(0) instanceof Call coalesce
        && coalesce.is(Operator.COALESCE)
        && coalesce.arguments().size() > 1
        && coalesce.arguments().last() instanceof Literal fallback)) {
      return comparison;
    }
    Expression constant = comparison.argument(1);
    Object passes = comparison.withChildren(Array.of(fallback, constant)).constantValue();
    return Boolean.TRUE.equals(passes)
        ? comparison
        : comparison.withChildren(
            Array.of(SimplifyNullTests.firstOf(coalesce.arguments().init(), coalesce), constant));
  }

  private static Expression simplifyCase(Case choice, boolean guardsNothing) {
    if (guardsNothing && choice.branchCount() == 1) {
      if (choice.otherwise().isFalse()) {
        return And.of(choice.condition(0), choice.result(0));
      }
      if (choice.result(0).isTrue()) {
        return Or.of(choice.condition(0), choice.otherwise());
      }
    }
    return choice.mapChildren(part -> simplify(part, guardsNothing));
  }
}
