package dev.fixpoint.cast;

import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.number.Integers;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The casts between atomic types with ANSI mode off. Malformed text and a decimal that does not fit
 * give NULL, an integer wraps, and a few more types convert. Casts of intervals still fail.
 */
final class LenientConversions {
  private LenientConversions() {}

  /** Whether the cast between two types is another one with ANSI mode off. */
  static boolean differ(DataType from, DataType to) {
    Conversion checked = Conversions.DEFAULT.between(from, to);
    return checked == null
        || (checked.canFail()
            && !from.is(TypeKind.VARIANT)
            && !(from instanceof IntervalType)
            && !(to instanceof IntervalType))
        || (from.contains(TypeKind.DECIMAL)
            && to.contains(TypeKind.STRING)
            && !from.equals(to)
            && mayBeTiny(from));
  }

  /** A decimal below a millionth is written with an exponent. */
  private static boolean mayBeTiny(DataType type) {
    return !(type instanceof DecimalType decimal) || decimal.scale() > 6;
  }

  /** Takes the conversion of ANSI mode, if there is one; null if the types do not convert. */
  static @Nullable Conversion between(DataType from, DataType to, @Nullable Conversion checked) {
    if (checked == null) {
      Conversion.Converter converter = onlyLenient(from, to);
      return converter == null ? null : total(converter);
    }
    if (!checked.canFail() || from instanceof IntervalType || to instanceof IntervalType) {
      return checked;
    }
    if (to.isIntegral() && from.is(TypeKind.STRING)) {
      return total(value -> wholePart((String) value, to));
    }
    if (to.isIntegral() && from.isNumeric()) {
      return total(value -> wrapped((Number) value, to));
    }
    if (to.is(TypeKind.TIMESTAMP) && from.isNumeric()) {
      return total(value -> timestamp((Number) value));
    }
    return Conversions.orNull(checked);
  }

  private static Conversion.@Nullable Converter onlyLenient(DataType from, DataType to) {
    if (from.is(TypeKind.DATE) && (to.isNumeric() || to.is(TypeKind.BOOLEAN))) {
      return value -> null;
    }
    if (from.is(TypeKind.TIMESTAMP) && to.is(TypeKind.BOOLEAN)) {
      return value -> !value.equals(Instant.EPOCH);
    }
    if (from.is(TypeKind.BOOLEAN) && to.is(TypeKind.TIMESTAMP)) {
      return value -> Micros.toInstant((Boolean) value ? 1 : 0);
    }
    return from.isIntegral() && to.is(TypeKind.BINARY)
        ? value -> bigEndian((Number) value, from)
        : null;
  }

  private static Conversion total(Conversion.Converter converter) {
    return new Conversion(converter, false, false);
  }

  private static @Nullable Number wholePart(String text, DataType type) {
    Long value = TextParser.parseWholePart(text);
    return value != null && Integers.fits(value, type) ? Integers.narrow(value, type) : null;
  }

  /** As in Java, a float or a double stops at the largest int or bigint before it wraps. */
  private static Number wrapped(Number value, DataType type) {
    return Integers.narrow(type.is(TypeKind.BIGINT) ? value.longValue() : value.intValue(), type);
  }

  private static @Nullable Instant timestamp(Number seconds) {
    if (seconds instanceof BigDecimal decimal) {
      return Micros.toInstant(decimal.movePointRight(Micros.DIGITS).longValue());
    }
    double inexact = seconds.doubleValue();
    return Double.isFinite(inexact) ? Micros.toInstant((long) (inexact * Micros.PER_SECOND)) : null;
  }

  private static byte[] bigEndian(Number value, DataType type) {
    byte[] all = ByteBuffer.allocate(Long.BYTES).putLong(value.longValue()).array();
    return Arrays.copyOfRange(all, Long.BYTES - Integers.bits(type) / Byte.SIZE, Long.BYTES);
  }
}
