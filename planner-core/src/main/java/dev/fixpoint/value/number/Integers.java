package dev.fixpoint.value.number;

import dev.fixpoint.type.DataType;
import java.math.BigDecimal;

/** The ranges and values of the four integral types. */
public final class Integers {
  private Integers() {}

  public static int bits(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> Byte.SIZE;
      case SMALLINT -> Short.SIZE;
      case INT -> Integer.SIZE;
      default -> Long.SIZE;
    };
  }

  public static long max(DataType type) {
    return Long.MAX_VALUE >> (Long.SIZE - bits(type));
  }

  public static long min(DataType type) {
    return -max(type) - 1;
  }

  public static boolean fits(long value, DataType type) {
    return min(type) <= value && value <= max(type);
  }

  /** Whether the value fits once its fraction is dropped. */
  public static boolean fits(BigDecimal value, DataType type) {
    return value.toBigInteger().bitLength() < bits(type);
  }

  /** The low bits of a value, in the type's Java class. */
  public static Number narrow(long value, DataType type) {
    return switch (type.kind()) {
      case TINYINT -> Byte.valueOf((byte) value);
      case SMALLINT -> Short.valueOf((short) value);
      case INT -> Integer.valueOf((int) value);
      default -> Long.valueOf(value);
    };
  }
}
