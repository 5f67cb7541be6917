package dev.fixpoint.type;

import dev.fixpoint.diagnostic.SqlException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An exact number of at most {@code precision} digits, {@code scale} of them after the point. */
public final class DecimalType extends DataType {
  public static final int MAX_PRECISION = 38;

  private final int precision;
  private final int scale;

  public DecimalType(int precision, int scale) {
    super(TypeKind.DECIMAL);
    if (precision > MAX_PRECISION) {
      throw new SqlException(
          "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
          "a decimal has at most " + MAX_PRECISION + " digits, not " + precision);
    }
    if (scale < 0 || scale > precision) {
      throw new SqlException(
          "INVALID_DECIMAL_SCALE",
          "the scale " + scale + " is not between 0 and the precision " + precision);
    }
    this.precision = precision;
    this.scale = scale;
  }

  public int precision() {
    return precision;
  }

  public int scale() {
    return scale;
  }

  @Override
  public String name() {
    return "decimal(" + precision + "," + scale + ")";
  }

  @Override
  public int compare(Object left, Object right) {
    return ((BigDecimal) left).compareTo((BigDecimal) right);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DecimalType that && precision == that.precision && scale == that.scale;
  }

  @Override
  public int hashCode() {
    return 64 * precision + scale;
  }
}
