package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;

/**
 * Puts the constant of a comparison on the right, and decides a comparison of a value with itself.
 *
 * <pre>
 * 1 &lt; a      →  a &gt; 1
 * a = a      →  isnotnull(a) OR NULL
 * f = false  →  NOT f
 * </pre>
 *
 * NaN equals itself in SQL, so only NULL and nondeterminism keep a value from doing so.
 */
public final class SimplifyBinaryComparison extends ExpressionRule<Call> {
  public SimplifyBinaryComparison() {
    super(Call.class);
  }

  @Override
  public boolean takes(Operator operator) {
    return operator.isComparison() || operator == Operator.NULL_SAFE_EQUAL;
  }

  @Override
  public Expression apply(Call call, RuleContext context) {
    Operator operator = call.operator();
    if (!operator.isComparison() && operator != Operator.NULL_SAFE_EQUAL) {
      return call;
    }
    Expression left = call.argument(0);
    Expression right = call.argument(1);
    if (left instanceof Literal) {
      return right instanceof Literal
          ? call
          : Expressions.compare(operator.mirrored(), right, left);
    }
    if (operator == Operator.EQUAL && (right.isTrue() || right.isFalse())) {
      return right.isTrue() ? left : Expressions.not(left);
    }
    if (left.isDeterministic() && left.contains(Trait.COLUMN) && left.equals(right)) {
      return operator == Operator.NULL_SAFE_EQUAL
          ? Literal.TRUE
          : Truth.unlessNull(left, operator != Operator.LESS && operator != Operator.GREATER);
    }
    return call;
  }
}
