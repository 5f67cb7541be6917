package dev.fixpoint.optimizer.expression;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A condition that bounds a column of exact numbers or dates from below, from above, or both.
 *
 * @param start null if there is no lower bound
 * @param end null if there is no upper bound
 */
record DiscreteRange(Column column, @Nullable Bound start, @Nullable Bound end) {
  /**
   * @param position the last value that passes the test, counted in the type's smallest steps
   */
  record Bound(Expression test, BigInteger position) {}

  static int byColumnAndStart(DiscreteRange first, DiscreteRange second) {
    if (first.column.id() != second.column.id()) {
      return Integer.compare(first.column.id(), second.column.id());
    }
    return first.start == null || second.start == null
        ? Boolean.compare(first.start != null, second.start != null)
        : first.start.position.compareTo(second.start.position);
  }

  /** Null for any other condition. */
  static @Nullable DiscreteRange of(Expression condition) {
    if (!(condition instanceof And)) {
      return ofComparison(condition);
    }
    DiscreteRange first = ofComparison(condition.children().get(0));
    DiscreteRange second =
        first == null || condition.children().size() != 2
            ? null
            : ofComparison(condition.children().get(1));
    if (first == null
        || second == null
        || first.column.id() != second.column.id()
        || (first.start == null) == (second.start == null)) {
      return null;
    }
    return first.start == null
        ? new DiscreteRange(first.column, second.start, first.end)
        : new DiscreteRange(first.column, first.start, second.end);
  }

  private static @Nullable DiscreteRange ofComparison(Expression test) {
    boolean isStart = test.is(Operator.GREATER) || test.is(Operator.GREATER_OR_EQUAL);
    if (!(isStart || test.is(Operator.LESS) || test.is(Operator.LESS_OR_EQUAL))
        || !(test.children().get(0) instanceof Column column)
        || !(test.children().get(1) instanceof Literal literal)) {
      return null;
    }
    BigInteger position = positionOf(literal);
    if (position == null) {
      return null;
    }
    int inward = test.is(Operator.GREATER) ? 1 : test.is(Operator.LESS) ? -1 : 0;
    Bound bound = new Bound(test, position.add(BigInteger.valueOf(inward)));
    return new DiscreteRange(column, isStart ? bound : null, isStart ? null : bound);
  }

  private static @Nullable BigInteger positionOf(Literal literal) {
    if (literal.value() instanceof BigDecimal number
        && literal.type() instanceof DecimalType type) {
      return number.movePointRight(type.scale()).toBigIntegerExact();
    }
    if (literal.value() instanceof Number number && literal.type().isIntegral()) {
      return BigInteger.valueOf(number.longValue());
    }
    return literal.value() instanceof LocalDate day ? BigInteger.valueOf(day.toEpochDay()) : null;
  }

  /**
   * The union with a range that starts no earlier. Null if that is of another column, if a value
   * lies between the two, or if no bound would be left.
   */
  @Nullable DiscreteRange unitedWith(DiscreteRange later) {
    if (column.id() != later.column.id()
        || (end != null
            && later.start != null
            && later.start.position.compareTo(end.position.add(BigInteger.ONE)) > 0)) {
      return null;
    }
    Bound last =
        end == null || later.end == null
            ? null
            : end.position.compareTo(later.end.position) < 0 ? later.end : end;
    return start == null && last == null ? null : new DiscreteRange(column, start, last);
  }

  Expression condition() {
    return start == null || end == null
        ? requireNonNull(start == null ? end : start).test
        : And.of(start.test, end.test);
  }
}
