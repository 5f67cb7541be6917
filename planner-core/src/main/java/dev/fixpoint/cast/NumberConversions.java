package dev.fixpoint.cast;

import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.number.Decimals;
import dev.fixpoint.value.number.Integers;
import java.math.BigDecimal;

/** Conversions among booleans and numbers. */
final class NumberConversions {
  /** How many decimal digits a float and a double tell apart. */
  private static final int FLOAT_DIGITS = 6;

  private static final int DOUBLE_DIGITS = 15;

  private NumberConversions() {}

  static Conversion toBoolean(DataType from) {
    return from.is(TypeKind.DECIMAL)
        ? new Conversion(value -> ((BigDecimal) value).signum() != 0, false, false)
        : new Conversion(value -> ((Number) value).doubleValue() != 0, false, false);
  }

  static Conversion fromBoolean(DataType to) {
    Conversion.Converter fromInt = between(INT, to).converter();
    boolean fails = to instanceof DecimalType decimal && Decimals.integerDigits(decimal) == 0;
    return new Conversion(value -> fromInt.convert((Boolean) value ? 1 : 0), fails, !fails);
  }

  static Conversion between(DataType from, DataType to) {
    return switch (to.kind()) {
      case FLOAT ->
          new Conversion(
              value -> ((Number) value).floatValue(), false, hasAtMostDigits(from, FLOAT_DIGITS));
      case DOUBLE ->
          new Conversion(
              value -> ((Number) value).doubleValue(),
              false,
              from.is(TypeKind.FLOAT) || hasAtMostDigits(from, DOUBLE_DIGITS));
      case DECIMAL -> toDecimal(from, (DecimalType) to);
      default -> toInteger(from, to);
    };
  }

  private static boolean hasAtMostDigits(DataType type, int digits) {
    return !type.isFloatingPoint() && Decimals.typeFor(type).precision() <= digits;
  }

  private static Conversion toDecimal(DataType from, DecimalType to) {
    if (from.isFloatingPoint()) {
      return new Conversion(
          value -> Double.isFinite(((Number) value).doubleValue()) ? fit(value, to) : null,
          true,
          false);
    }
    DecimalType source = from.is(TypeKind.BIGINT) ? new DecimalType(19, 0) : Decimals.typeFor(from);
    boolean lossless = Decimals.holds(to, source);
    // Rounding can carry into one more digit.
    boolean fails = !lossless && Decimals.integerDigits(to) <= Decimals.integerDigits(source);
    return new Conversion(value -> fit(value, to), fails, lossless);
  }

  private static BigDecimal fit(Object number, DecimalType type) {
    return Decimals.fit(Decimals.valueOf((Number) number), type);
  }

  private static Conversion toInteger(DataType from, DataType to) {
    boolean alwaysFits =
        from instanceof DecimalType decimal
            ? Decimals.integerDigits(decimal) < Long.toString(Integers.max(to)).length()
            : from.isIntegral() && Integers.bits(from) <= Integers.bits(to);
    return new Conversion(
        value -> {
          if (!fits((Number) value, to)) {
            throw CastErrors.overflow(value, from, to);
          }
          return Integers.narrow(((Number) value).longValue(), to);
        },
        !alwaysFits,
        alwaysFits && Decimals.typeFor(from).scale() == 0);
  }

  /** Whether a number fits an integral type once its fraction is dropped. */
  static boolean fits(Number value, DataType type) {
    if (value instanceof BigDecimal decimal) {
      return Integers.fits(decimal, type);
    }
    if (value instanceof Double || value instanceof Float) {
      return Math.floor(value.doubleValue()) <= (double) Integers.max(type)
          && Math.ceil(value.doubleValue()) >= (double) Integers.min(type);
    }
    return Integers.fits(value.longValue(), type);
  }
}
