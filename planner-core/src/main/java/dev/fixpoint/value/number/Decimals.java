package dev.fixpoint.value.number;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Spark's rules for the precision and scale of decimals. */
public final class Decimals {
  private static final int MAX = DecimalType.MAX_PRECISION;

  /** How many digits after the point a result keeps even if that costs digits before it. */
  private static final int MIN_ADJUSTED_SCALE = 6;

  private Decimals() {}

  /** The decimal type that stands for a numeric type. */
  public static DecimalType typeFor(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> new DecimalType(3, 0);
      case SMALLINT -> new DecimalType(5, 0);
      case INT -> new DecimalType(10, 0);
      case BIGINT -> new DecimalType(20, 0);
      case FLOAT -> new DecimalType(14, 7);
      case DOUBLE -> new DecimalType(30, 15);
      default -> (DecimalType) type;
    };
  }

  /** The type with these digits, or as many of them as a decimal can have. */
  public static DecimalType bounded(int precision, int scale) {
    return new DecimalType(Math.min(precision, MAX), Math.min(scale, MAX));
  }

  public static int integerDigits(DecimalType type) {
    return type.precision() - type.scale();
  }

  /** Whether every value of one type is a value of another. */
  public static boolean holds(DecimalType wide, DecimalType narrow) {
    return wide.scale() >= narrow.scale() && integerDigits(wide) >= integerDigits(narrow);
  }

  /** The type for values of both; if there are too many digits, those after the point give way. */
  public static DecimalType wider(DecimalType left, DecimalType right) {
    int integerDigits = Math.max(integerDigits(left), integerDigits(right));
    int scale = Math.min(Math.max(left.scale(), right.scale()), MAX - integerDigits);
    return new DecimalType(integerDigits + scale, scale);
  }

  static DecimalType sumType(DecimalType left, DecimalType right) {
    return adjusted(
        Math.max(integerDigits(left), integerDigits(right)) + 1,
        Math.max(left.scale(), right.scale()));
  }

  static DecimalType productType(DecimalType left, DecimalType right) {
    return adjusted(integerDigits(left) + integerDigits(right) + 1, left.scale() + right.scale());
  }

  static DecimalType quotientType(DecimalType left, DecimalType right) {
    int scale = Math.max(MIN_ADJUSTED_SCALE, left.scale() + right.precision() + 1);
    return adjusted(integerDigits(left) + right.scale(), scale);
  }

  /** A quotient whose integer digits and fraction each give up half of what does not fit. */
  static DecimalType evenQuotientType(DecimalType left, DecimalType right) {
    int whole = Math.min(MAX, integerDigits(left) + right.scale());
    int scale = Math.min(MAX, Math.max(MIN_ADJUSTED_SCALE, left.scale() + right.precision() + 1));
    int excess = whole + scale - MAX;
    return excess > 0
        ? new DecimalType(MAX, scale - excess / 2 - 1)
        : new DecimalType(whole + scale, scale);
  }

  static DecimalType remainderType(DecimalType left, DecimalType right) {
    return adjusted(
        Math.min(integerDigits(left), integerDigits(right)), Math.max(left.scale(), right.scale()));
  }

  /** A number as a decimal. A float or a double must be finite. */
  public static BigDecimal valueOf(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    return number instanceof Double || number instanceof Float
        ? BigDecimal.valueOf(number.doubleValue())
        : BigDecimal.valueOf(number.longValue());
  }

  /** The value rounded half up to the type's scale; null if it is too large for the type. */
  public static @Nullable BigDecimal fitOrNull(BigDecimal value, DecimalType type) {
    // Settled from the exponent first: rescaling 1e999999999 would take all memory.
    long magnitude = (long) value.precision() - value.scale();
    if (value.signum() == 0 || magnitude < -MAX) {
      return BigDecimal.valueOf(0, type.scale());
    }
    if (magnitude > MAX) {
      return null;
    }
    BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
    return rounded.signum() == 0 || rounded.precision() <= type.precision() ? rounded : null;
  }

  /** The value rounded half up to the type's scale; an error if it is too large for the type. */
  public static BigDecimal fit(BigDecimal value, DecimalType type) {
    BigDecimal fitted = fitOrNull(value, type);
    if (fitted == null) {
      throw new SqlException("NUMERIC_VALUE_OUT_OF_RANGE", value + " does not fit in " + type);
    }
    return fitted;
  }

  private static DecimalType adjusted(int integerDigits, int scale) {
    return integerDigits + scale <= MAX
        ? new DecimalType(integerDigits + scale, scale)
        : new DecimalType(MAX, Math.max(MAX - integerDigits, Math.min(scale, MIN_ADJUSTED_SCALE)));
  }
}
