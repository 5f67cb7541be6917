package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares a value in its own type, rather than cast to that of a constant.
 *
 * <pre>
 * CAST(i AS BIGINT) = 5                  →  i = 5
 * CAST(i AS DOUBLE) &gt;= 2.5               →  i &gt; 2
 * CAST(i AS BIGINT) &lt; 1e10               →  isnotnull(i) OR NULL
 * CAST(t AS DATE) &gt; DATE '2020-01-31'    →  t &gt;= TIMESTAMP '2020-02-01 00:00:00'
 * </pre>
 *
 * A widening cast must keep each value exactly, which that of a bigint or a fraction to a double
 * does not. A comparison that the range decides is still NULL for NULL. The upper end of a
 * decimal's range decides none, because PostgreSQL lets any such column hold NaN, which is above
 * all numbers.
 */
public final class UnwrapCastInBinaryComparison extends ExpressionRule<Call> {
  public UnwrapCastInBinaryComparison() {
    super(Call.class);
  }

  @Override
  public boolean takes(Operator operator) {
    return operator.isComparison()
        || operator == Operator.NULL_SAFE_EQUAL
        || operator == Operator.IN;
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.CAST);
  }

  @Override
  public Expression apply(Call call, RuleContext context) {
    Operator operator = call.operator();
    if (!(operator.isComparison()
            || operator == Operator.NULL_SAFE_EQUAL
            || operator == Operator.IN)
        || !(call.argument(0) instanceof Cast cast)
        || !(call.argument(1) instanceof Literal constant)) {
      return call;
    }
    Expression value = cast.child();
    if (!Placement.isKnownFor(cast)) {
      return operator.isComparison()
              && Days.isTimestamp(value.type())
              && constant.value() instanceof LocalDate day
              && Days.isOrdinary(day)
              && Days.isUnbroken(day, cast.settings().zone())
          ? withinDay(call, value, day, cast.settings().zone())
          : call;
    }
    if (operator == Operator.IN) {
      return unwrapList(call, value);
    }
    return constant.isNull() ? call : unwrap(operator, value, Placement.of(constant, value.type()));
  }

  private static Expression unwrap(Operator operator, Expression value, Placement constant) {
    if (constant.kind() == Placement.Kind.AT_FLOOR) {
      return Expressions.compare(operator, value, constant.floor());
    }
    if (operator == Operator.NULL_SAFE_EQUAL || operator == Operator.EQUAL) {
      return operator == Operator.EQUAL ? Truth.unlessNull(value, false) : Literal.FALSE;
    }
    boolean asksForLess = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
    if (constant.kind() == Placement.Kind.ABOVE_ALL && value.type().is(TypeKind.DECIMAL)) {
      return Expressions.compare(
          asksForLess ? Operator.LESS_OR_EQUAL : Operator.GREATER,
          value,
          new ExactNumbers(value.type()).greatest());
    }
    if (constant.kind() != Placement.Kind.ABOVE_FLOOR) {
      return Truth.unlessNull(value, asksForLess == (constant.kind() == Placement.Kind.ABOVE_ALL));
    }
    return Expressions.compare(
        asksForLess ? Operator.LESS_OR_EQUAL : Operator.GREATER, value, constant.floor());
  }

  private static Expression unwrapList(Call in, Expression value) {
    List<Expression> members = new ArrayList<>(in.arguments().size());
    for (Expression member : in.arguments().tail()) {
      if (!(member instanceof Literal constant)) {
        return in;
      }
      if (constant.isNull()) {
        members.add(Literal.nullOf(value.type()));
        continue;
      }
      Placement place = Placement.of(constant, value.type());
      if (place.kind() == Placement.Kind.AT_FLOOR) {
        members.add(place.floor());
      }
    }
    return members.isEmpty()
        ? Truth.unlessNull(value, false)
        : Expressions.in(value, Array.ofAll(members));
  }

  /** An equality names the timestamp twice, so that must be a column. */
  private static Expression withinDay(
      Call comparison, Expression timestamp, LocalDate day, ZoneId zone) {
    Literal start = Days.startOf(day, timestamp.type(), zone);
    Literal end = Days.startOf(day.plusDays(1), timestamp.type(), zone);
    return switch (comparison.operator()) {
      case LESS -> Expressions.compare(Operator.LESS, timestamp, start);
      case LESS_OR_EQUAL -> Expressions.compare(Operator.LESS, timestamp, end);
      case GREATER -> Expressions.compare(Operator.GREATER_OR_EQUAL, timestamp, end);
      case GREATER_OR_EQUAL -> Expressions.compare(Operator.GREATER_OR_EQUAL, timestamp, start);
      default ->
          timestamp instanceof Column
              ? And.of(
                  Expressions.compare(Operator.GREATER_OR_EQUAL, timestamp, start),
                  Expressions.compare(Operator.LESS, timestamp, end))
              : comparison;
    };
  }
}
