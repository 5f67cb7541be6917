package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares a number in its own type, rather than widened to that of a constant.
 *
 * <pre>
 * CAST(i AS BIGINT) = 5        →  i = 5
 * CAST(i AS DOUBLE) &gt;= 2.5     →  i &gt; 2
 * CAST(i AS BIGINT) &lt; 1e10     →  isnotnull(i) OR NULL
 * </pre>
 *
 * The cast must keep each value exactly, which that of a bigint or a fraction to a double does not.
 * A comparison that the range decides is still NULL for NULL.
 */
public final class UnwrapCastInBinaryComparison extends ExpressionRule<Call> {
  public UnwrapCastInBinaryComparison() {
    super(Call.class);
  }

  @Override
  public Expression apply(Call call, RuleContext context) {
    Operator operator = call.operator();
    if (!(operator.isComparison()
            || operator == Operator.NULL_SAFE_EQUAL
            || operator == Operator.IN)
        || !(call.argument(0) instanceof Cast cast && keepsValuesExactly(cast))) {
      return call;
    }
    if (operator == Operator.IN) {
      return unwrapList(call, cast.child());
    }
    BigDecimal constant = ExactNumbers.valueOf(call.argument(1));
    return constant == null ? call : unwrap(operator, cast.child(), constant);
  }

  private static boolean keepsValuesExactly(Cast cast) {
    DataType from = cast.child().type();
    return cast.conversion().isLossless()
        && ExactNumbers.isExact(from)
        && (ExactNumbers.isExact(cast.type())
            || (from.isIntegral() && cast.type().isFloatingPoint()));
  }

  private static Expression unwrap(Operator operator, Expression value, BigDecimal constant) {
    ExactNumbers domain = new ExactNumbers(value.type());
    if (domain.contains(constant)) {
      return Expressions.compare(operator, value, domain.floorOf(constant));
    }
    if (operator == Operator.NULL_SAFE_EQUAL || operator == Operator.EQUAL) {
      return operator == Operator.EQUAL ? Truth.unlessNull(value, false) : Literal.FALSE;
    }
    boolean asksForLess = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
    if (domain.areAllBelow(constant) || domain.areAllAbove(constant)) {
      return Truth.unlessNull(value, asksForLess == domain.areAllBelow(constant));
    }
    return Expressions.compare(
        asksForLess ? Operator.LESS_OR_EQUAL : Operator.GREATER, value, domain.floorOf(constant));
  }

  private static Expression unwrapList(Call in, Expression value) {
    ExactNumbers domain = new ExactNumbers(value.type());
    List<Expression> members = new ArrayList<>(in.arguments().size());
    for (Expression member : in.arguments().tail()) {
      BigDecimal constant = ExactNumbers.valueOf(member);
      if (member.isNull()) {
        members.add(Literal.nullOf(value.type()));
      } else if (constant == null) {
        return in;
      } else if (domain.contains(constant)) {
        members.add(domain.floorOf(constant));
      }
    }
    return members.isEmpty()
        ? Truth.unlessNull(value, false)
        : Expressions.in(value, Array.ofAll(members));
  }
}
