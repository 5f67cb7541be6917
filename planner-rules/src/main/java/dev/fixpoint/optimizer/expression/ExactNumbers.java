package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.value.number.Integers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The values of an integral or decimal type, as decimals. */
final class ExactNumbers {
  private final DataType type;
  private final int scale;
  private final BigDecimal min;
  private final BigDecimal max;

  ExactNumbers(DataType type) {
    this.type = type;
    if (type instanceof DecimalType decimal) {
      scale = decimal.scale();
      max = BigDecimal.TEN.pow(decimal.precision()).subtract(BigDecimal.ONE).movePointLeft(scale);
      min = max.negate();
    } else {
      scale = 0;
      max = BigDecimal.valueOf(Integers.max(type));
      min = BigDecimal.valueOf(Integers.min(type));
    }
  }

  static boolean isExact(DataType type) {
    return type.isIntegral() || type instanceof DecimalType;
  }

  /** The exact value of a number; null for NaN and the infinities. */
  static @Nullable BigDecimal valueOf(Number number) {
    if (number instanceof Double || number instanceof Float) {
      return Double.isFinite(number.doubleValue()) ? new BigDecimal(number.doubleValue()) : null;
    }
    return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
  }

  boolean areAllAbove(BigDecimal number) {
    return min.compareTo(number) > 0;
  }

  boolean areAllBelow(BigDecimal number) {
    return max.compareTo(number) < 0;
  }

  /** Whether a number has no more digits after the point than the type. */
  boolean hasScaleOf(BigDecimal number) {
    return number.setScale(scale, RoundingMode.FLOOR).compareTo(number) == 0;
  }

  /** The greatest value that does not exceed a number within the type's range. */
  Literal floorOf(BigDecimal number) {
    BigDecimal floor = number.setScale(scale, RoundingMode.FLOOR);
    return new Literal(type.isIntegral() ? Integers.narrow(floor.longValue(), type) : floor, type);
  }

  Literal greatest() {
    return floorOf(max);
  }
}
