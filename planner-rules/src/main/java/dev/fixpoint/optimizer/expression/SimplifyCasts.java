package dev.fixpoint.optimizer.expression;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Removes a cast to the type that a value has, and a widening that another cast follows.
 *
 * <pre>
 * CAST(CAST(i AS BIGINT) AS INT)             →  i
 * CAST(CAST(i AS BIGINT) AS DECIMAL(20, 0))  →  CAST(i AS DECIMAL(20, 0))
 * </pre>
 *
 * All three types must be exact numbers, and the cast that is left must lose nothing.
 */
public final class SimplifyCasts extends ExpressionRule<Cast> {
  public SimplifyCasts() {
    super(Cast.class);
  }

  @Override
  public Expression apply(Cast cast, RuleContext context) {
    Expression value = cast.child();
    if (value.type().equals(cast.type())) {
      return value;
    }
    if (value instanceof Cast widening
        && widening.isLossless()
        && ExactNumbers.isExact(widening.child().type())
        && ExactNumbers.isExact(widening.type())
        && ExactNumbers.isExact(cast.type())
        && Casts.conversion(widening.child().type(), cast.type()).exists(Conversion::isLossless)) {
      return Casts.implicit(widening.child(), cast.type());
    }
    return cast;
  }
}
