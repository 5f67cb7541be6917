package dev.fixpoint.value.number;

import static dev.fixpoint.type.DataTypes.BIGINT;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The binary operations on numbers, which fail on overflow and on a zero divisor. */
public enum Arithmetic {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  INTEGRAL_DIVIDE("div"),
  REMAINDER("%"),
  POSITIVE_REMAINDER("pmod");

  private final String symbol;

  Arithmetic(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  public boolean hasDivisor() {
    return this != ADD && this != SUBTRACT && this != MULTIPLY;
  }

  /** The type of the result for decimal operands. */
  public DataType resultType(DecimalType left, DecimalType right) {
    return switch (this) {
      case ADD, SUBTRACT -> Decimals.sumType(left, right);
      case MULTIPLY -> Decimals.productType(left, right);
      case DIVIDE -> Decimals.quotientType(left, right);
      case INTEGRAL_DIVIDE -> BIGINT;
      case REMAINDER, POSITIVE_REMAINDER -> Decimals.remainderType(left, right);
    };
  }

  /** The type of a decimal result that keeps its fraction rather than its integer digits. */
  public DataType resultTypeKeepingScale(DecimalType left, DecimalType right) {
    return switch (this) {
      case ADD, SUBTRACT ->
          Decimals.bounded(
              Decimals.sumType(left, right).precision(), Math.max(left.scale(), right.scale()));
      case MULTIPLY ->
          Decimals.bounded(left.precision() + right.precision() + 1, left.scale() + right.scale());
      case DIVIDE -> Decimals.evenQuotientType(left, right);
      default -> resultType(left, right);
    };
  }

  /** Takes two decimals, or else two numbers of the result's type. */
  public Number apply(Number left, Number right, DataType result) {
    if (hasDivisor() && right.doubleValue() == 0) {
      throw this == DIVIDE || this == INTEGRAL_DIVIDE
          ? new SqlException("DIVIDE_BY_ZERO", "division by zero; try_divide gives NULL instead")
          : new SqlException(
              "REMAINDER_BY_ZERO", "remainder of a division by zero; try_mod gives NULL instead");
    }
    if (left instanceof BigDecimal decimal) {
      return onDecimals(decimal, (BigDecimal) right, result);
    }
    if (result.isIntegral()) {
      return onIntegers(left.longValue(), right.longValue(), result);
    }
    // A double has over twice the digits of a float, so rounding twice gives the float result.
    double value = onDoubles(left.doubleValue(), right.doubleValue());
    return result.is(TypeKind.FLOAT) ? (Number) (float) value : (Number) value;
  }

  /**
   * As with ANSI mode off: an integer wraps, and a zero divisor or a decimal overflow gives null.
   */
  public @Nullable Number applyLeniently(Number left, Number right, DataType result) {
    if (hasDivisor() && right.doubleValue() == 0) {
      return null;
    }
    if (left instanceof BigDecimal first) {
      return result instanceof DecimalType decimal
          ? Decimals.fitOrNull(exactly(first, (BigDecimal) right, decimal.scale()), decimal)
          : wrapped(exactly(first, (BigDecimal) right, 0));
    }
    if (!result.isIntegral()) {
      return apply(left, right, result);
    }
    return Integers.narrow(
        exactly(Decimals.valueOf(left), Decimals.valueOf(right), 0).longValue(), result);
  }

  private static @Nullable Number wrapped(BigDecimal quotient) {
    return quotient.precision() > DecimalType.MAX_PRECISION ? null : quotient.longValue();
  }

  private double onDoubles(double left, double right) {
    return switch (this) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE, INTEGRAL_DIVIDE -> left / right;
      case REMAINDER -> left % right;
      case POSITIVE_REMAINDER -> left % right < 0 ? (left % right + right) % right : left % right;
    };
  }

  private Number onIntegers(long left, long right, DataType type) {
    try {
      long value = onLongs(left, right);
      if (Integers.fits(value, type)) {
        return Integers.narrow(value, type);
      }
      throw overflow(left, right, type);
    } catch (ArithmeticException e) {
      throw overflow(left, right, type);
    }
  }

  private long onLongs(long left, long right) {
    return switch (this) {
      case ADD -> Math.addExact(left, right);
      case SUBTRACT -> Math.subtractExact(left, right);
      case MULTIPLY -> Math.multiplyExact(left, right);
      case DIVIDE, INTEGRAL_DIVIDE -> right == -1 ? Math.negateExact(left) : left / right;
      case REMAINDER -> left % right;
      case POSITIVE_REMAINDER ->
          left % right < 0 && right > 0 ? left % right + right : left % right;
    };
  }

  private Number onDecimals(BigDecimal left, BigDecimal right, DataType type) {
    if (type instanceof DecimalType decimal) {
      return Decimals.fit(exactly(left, right, decimal.scale()), decimal);
    }
    BigDecimal quotient = exactly(left, right, 0);
    if (!Integers.fits(quotient, type)) {
      throw new SqlException("NUMERIC_VALUE_OUT_OF_RANGE", quotient + " does not fit in " + type);
    }
    return quotient.longValue();
  }

  private BigDecimal exactly(BigDecimal left, BigDecimal right, int quotientScale) {
    return switch (this) {
      case ADD -> left.add(right);
      case SUBTRACT -> left.subtract(right);
      case MULTIPLY -> left.multiply(right);
      case DIVIDE -> left.divide(right, quotientScale, RoundingMode.HALF_UP);
      case INTEGRAL_DIVIDE -> left.divide(right, 0, RoundingMode.DOWN);
      case REMAINDER -> left.remainder(right);
      case POSITIVE_REMAINDER -> {
        BigDecimal remainder = left.remainder(right);
        yield remainder.signum() < 0 && right.signum() > 0 ? remainder.add(right) : remainder;
      }
    };
  }

  private SqlException overflow(long left, long right, DataType type) {
    return new SqlException(
        Integers.bits(type) < Integer.SIZE ? "BINARY_ARITHMETIC_OVERFLOW" : "ARITHMETIC_OVERFLOW",
        left + " " + symbol + " " + right + " does not fit in " + type);
  }
}
