package dev.fixpoint.optimizer.expression;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;

/**
 * Replaces LIKE by a plainer test where the pattern is a text with {@code %} only at its ends, or
 * with one in between.
 *
 * <pre>
 * s LIKE 'ab'     →  s = 'ab'
 * s LIKE 'ab%'    →  startswith(s, 'ab')
 * s LIKE 'ab%ba'  →  length(s) &gt;= 4 AND startswith(s, 'ab') AND endswith(s, 'ba')
 * </pre>
 *
 * The length keeps the two ends from overlapping. A pattern with an escape stays as it is.
 */
public final class LikeSimplification extends ExpressionRule<Call> {
  public LikeSimplification() {
    super(Call.class);
  }

  @Override
  public boolean takes(Operator operator) {
    return operator == Operator.LIKE;
  }

  @Override
  public Expression apply(Call like, RuleContext context) {
    if (!like.is(Operator.LIKE)
        || like.arguments().size() != 2
        || !(like.argument(1) instanceof Literal literal
            && literal.value() instanceof String pattern)) {
      return like;
    }
    int start = 0;
    int end = pattern.length();
    while (start < end && pattern.charAt(start) == '%') {
      start++;
    }
    while (start < end && pattern.charAt(end - 1) == '%') {
      end--;
    }
    String text = pattern.substring(start, end);
    if (text.indexOf('_') >= 0 || text.indexOf('\\') >= 0) {
      return like;
    }
    Expression value = like.argument(0);
    int gap = text.indexOf('%');
    if (gap < 0) {
      return test(value, text, start > 0, end < pattern.length());
    }
    return (value instanceof Column && text.equals(pattern) && gap == text.lastIndexOf('%'))
        ? testOfBothEnds(value, text.substring(0, gap), text.substring(gap + 1))
        : like;
  }

  private static Expression testOfBothEnds(Expression value, String prefix, String suffix) {
    int length =
        prefix.codePointCount(0, prefix.length()) + suffix.codePointCount(0, suffix.length());
    return And.of(
        Array.of(
            Expressions.compare(
                Operator.GREATER_OR_EQUAL, Builtins.call("length", value), Literal.of(length)),
            test(value, prefix, false, true),
            test(value, suffix, true, false)));
  }

  private static Expression test(
      Expression value, String text, boolean anyBefore, boolean anyAfter) {
    if (!anyBefore && !anyAfter) {
      return Expressions.equal(value, Literal.of(text));
    }
    if (text.isEmpty()) {
      return Truth.unlessNull(value, true);
    }
    return Builtins.call(
        anyBefore ? (anyAfter ? "contains" : "endswith") : "startswith", value, Literal.of(text));
  }
}
