package dev.fixpoint.optimizer.expression;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;

/**
 * Where a constant lies among the values that a widening cast can give.
 *
 * @param floor the greatest value before the cast that does not exceed the constant; a NULL of that
 *     type if the constant is below or above them all
 */
record Placement(Kind kind, Literal floor) {
  enum Kind {
    BELOW_ALL,
    AT_FLOOR,
    ABOVE_FLOOR,
    ABOVE_ALL
  }

  /** Whether a cast keeps each value exactly, and {@link #of} knows the type that it casts from. */
  static boolean isKnownFor(Cast cast) {
    DataType from = cast.child().type();
    DataType to = cast.type();
    return cast.isLossless()
        && (ExactNumbers.isExact(from)
            ? ExactNumbers.isExact(to) || (from.isIntegral() && to.isFloatingPoint())
            : (from.is(TypeKind.FLOAT) && to.is(TypeKind.DOUBLE))
                || (from.is(TypeKind.DATE) && Days.isTimestamp(to)));
  }

  /** The place of a constant that is not NULL, among the values of a type. */
  static Placement of(Literal constant, DataType type) {
    Object value = requireNonNull(constant.value());
    if (type.is(TypeKind.DATE)) {
      LocalDateTime time = Days.clockOf(value);
      return near(new Literal(time.toLocalDate(), type), time.toLocalTime().equals(LocalTime.MIN));
    }
    if (type.is(TypeKind.FLOAT)) {
      double number = (Double) value;
      float nearest = (float) number;
      return near(
          new Literal(nearest > number ? Math.nextDown(nearest) : nearest, type),
          nearest == number || Double.isNaN(number));
    }
    return amongExactNumbers((Number) value, type);
  }

  private static Placement amongExactNumbers(Number number, DataType type) {
    BigDecimal exact = ExactNumbers.valueOf(number);
    ExactNumbers domain = new ExactNumbers(type);
    if (exact == null ? number.doubleValue() < 0 : domain.areAllAbove(exact)) {
      return new Placement(Kind.BELOW_ALL, Literal.nullOf(type));
    }
    if (exact == null || domain.areAllBelow(exact)) {
      return new Placement(Kind.ABOVE_ALL, Literal.nullOf(type));
    }
    return near(domain.floorOf(exact), domain.hasScaleOf(exact));
  }

  private static Placement near(Literal floor, boolean isExact) {
    return new Placement(isExact ? Kind.AT_FLOOR : Kind.ABOVE_FLOOR, floor);
  }
}
