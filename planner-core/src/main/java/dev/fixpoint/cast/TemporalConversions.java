package dev.fixpoint.cast;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.Intervals;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.datetime.Times;
import dev.fixpoint.value.datetime.Timestamps;
import dev.fixpoint.value.number.Decimals;
import dev.fixpoint.value.number.Integers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Conversions of dates, times and intervals, among themselves and from and to numbers. */
final class TemporalConversions {
  private static final int MICRO_DIGITS = 6;
  private static final int NANO_DIGITS = 9;

  private TemporalConversions() {}

  /** Null if there is none. */
  static @Nullable Conversion between(DataType from, DataType to, Settings settings) {
    if (from instanceof IntervalType interval) {
      return fromInterval(interval, to);
    }
    if (to instanceof IntervalType interval) {
      return isExact(from)
          ? new Conversion(value -> toInterval((Number) value, from, interval), true, false)
          : null;
    }
    if (from.isNumeric()) {
      return to.is(TypeKind.TIMESTAMP)
          ? new Conversion(value -> toTimestamp((Number) value, from), !from.isIntegral(), false)
          : null;
    }
    if (to.isNumeric()) {
      return toSeconds(from, to);
    }
    if (to instanceof TimeType time) {
      return toTime(from, time, settings.zone());
    }
    if (isDateOrTimestamp(from) && isDateOrTimestamp(to)) {
      // Where clocks are changed, a local time can be skipped or repeated.
      boolean isZoned = from.is(TypeKind.TIMESTAMP) || to.is(TypeKind.TIMESTAMP);
      ZoneId zone = isZoned ? settings.zone() : ZoneOffset.UTC;
      return new Conversion(
          value -> toDateOrTimestamp(value, to, zone),
          false,
          !to.is(TypeKind.DATE) && (!isZoned || settings.isUtc()));
    }
    return null;
  }

  static boolean isDateOrTimestamp(DataType type) {
    return type.is(TypeKind.DATE) || type.is(TypeKind.TIMESTAMP) || type.is(TypeKind.TIMESTAMP_NTZ);
  }

  /** Dates reach far beyond timestamps. That counts as a limit, so the cast still cannot fail. */
  private static Object toDateOrTimestamp(Object value, DataType to, ZoneId zone) {
    ZonedDateTime time = Timestamps.zoned(value, zone);
    Instant stored =
        to.is(TypeKind.TIMESTAMP_NTZ)
            ? time.toLocalDateTime().toInstant(ZoneOffset.UTC)
            : time.toInstant();
    if (!Micros.isInRange(stored)) {
      throw SqlException.limitExceeded(
          "the date " + value + " lies beyond the range of timestamps");
    }
    return Timestamps.valueOf(time, to);
  }

  private static boolean isExact(DataType type) {
    return type.isIntegral() || type.is(TypeKind.DECIMAL);
  }

  private static @Nullable Conversion toTime(DataType from, TimeType to, ZoneId zone) {
    if (from instanceof TimeType time) {
      return new Conversion(
          value -> Times.truncate((LocalTime) value, to.precision()),
          false,
          time.precision() <= to.precision());
    }
    return from.is(TypeKind.TIMESTAMP) || from.is(TypeKind.TIMESTAMP_NTZ)
        ? new Conversion(
            value -> Times.truncate(Timestamps.local(value, zone).toLocalTime(), to.precision()),
            false,
            false)
        : null;
  }

  /** An integer that is too large gives the first or last timestamp, as in Spark. */
  private static Instant toTimestamp(Number seconds, DataType from) {
    if (from.isIntegral()) {
      return Micros.toInstant(TimeUnit.SECONDS.toMicros(seconds.longValue()));
    }
    if (from.isFloatingPoint() && !Double.isFinite(seconds.doubleValue())) {
      throw CastErrors.invalidInput(seconds, TIMESTAMP);
    }
    Number micros =
        seconds instanceof BigDecimal decimal
            ? decimal.movePointRight(MICRO_DIGITS)
            : Double.valueOf(seconds.doubleValue() * Micros.PER_SECOND);
    if (!NumberConversions.fits(micros, BIGINT)) {
      throw CastErrors.overflow(seconds, from, TIMESTAMP);
    }
    return Micros.toInstant(micros.longValue());
  }

  private static @Nullable Conversion toSeconds(DataType from, DataType to) {
    if (!from.is(TypeKind.TIMESTAMP) && !(from.is(TypeKind.TIME) && isExact(to))) {
      return null;
    }
    boolean fails = isExact(to) && !to.is(TypeKind.BIGINT);
    return new Conversion(
        value -> toNumber(seconds(value), RoundingMode.FLOOR, value, from, to), fails, false);
  }

  private static BigDecimal seconds(Object value) {
    if (value instanceof Instant instant) {
      return BigDecimal.valueOf(instant.getEpochSecond())
          .add(BigDecimal.valueOf(instant.getNano(), NANO_DIGITS));
    }
    return BigDecimal.valueOf(((LocalTime) value).toNanoOfDay(), NANO_DIGITS);
  }

  private static Number toNumber(
      BigDecimal amount, RoundingMode toWhole, Object value, DataType from, DataType to) {
    if (to instanceof DecimalType decimal) {
      return Decimals.fit(amount, decimal);
    }
    if (to.isFloatingPoint()) {
      return to.is(TypeKind.FLOAT) ? (Number) amount.floatValue() : (Number) amount.doubleValue();
    }
    BigDecimal whole = amount.setScale(0, toWhole);
    if (!Integers.fits(whole, to)) {
      throw CastErrors.overflow(value, from, to);
    }
    return Integers.narrow(whole.longValue(), to);
  }

  private static @Nullable Conversion fromInterval(IntervalType from, DataType to) {
    if (to instanceof IntervalType target && from.kind() == to.kind()) {
      return new Conversion(
          value -> truncated(((Number) value).longValue(), target),
          false,
          target.end().compareTo(from.end()) >= 0);
    }
    return isExact(to)
        ? new Conversion(
            value -> toNumber(amount((Number) value, from), RoundingMode.DOWN, value, from, to),
            !to.is(TypeKind.BIGINT),
            false)
        : null;
  }

  /** An interval counts in its finest field, and only seconds have a fraction. */
  private static BigDecimal amount(Number interval, IntervalType type) {
    return type.end() == IntervalType.Unit.SECOND
        ? BigDecimal.valueOf(interval.longValue(), MICRO_DIGITS)
        : BigDecimal.valueOf(interval.longValue() / Intervals.size(type.end()));
  }

  private static Number toInterval(Number amount, DataType from, IntervalType to) {
    BigDecimal total =
        Decimals.valueOf(amount)
            .multiply(BigDecimal.valueOf(Intervals.size(to.end())))
            .setScale(0, RoundingMode.HALF_UP);
    if (!Integers.fits(total, storage(to))) {
      throw CastErrors.overflow(amount, from, to);
    }
    return truncated(total.longValue(), to);
  }

  private static Number truncated(long total, IntervalType type) {
    long excess = type.end() == IntervalType.Unit.SECOND ? 0 : total % Intervals.size(type.end());
    return Integers.narrow(total - excess, storage(type));
  }

  private static DataType storage(IntervalType type) {
    return type.is(TypeKind.YEAR_MONTH_INTERVAL) ? INT : BIGINT;
  }
}
