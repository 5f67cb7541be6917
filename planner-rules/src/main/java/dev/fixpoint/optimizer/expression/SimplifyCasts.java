package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Removes a cast to the type that a value has, and one that only undoes a widening.
 *
 * <pre>CAST(CAST(i AS BIGINT) AS INT)  →  i</pre>
 *
 * The way there and back must be through exact numbers, and lose nothing.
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
        && widening.conversion().isLossless()
        && ExactNumbers.isExact(widening.type())
        && ExactNumbers.isExact(cast.type())
        && widening.child().type().equals(cast.type())) {
      return widening.child();
    }
    return cast;
  }
}
