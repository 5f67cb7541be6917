package dev.fixpoint.interpreter;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.SMALLINT;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;
import static dev.fixpoint.type.DataTypes.TINYINT;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.datetime.Timestamps;
import dev.fixpoint.value.number.Arithmetic;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/** Computes the value of the sort key at which a RANGE frame starts or ends. */
final class RangeOffsets {
  private RangeOffsets() {}

  /**
   * The key plus the offset for a sign of 1, and minus it for -1, as a value of the key's class.
   */
  static Object shift(Object key, Literal offset, int sign, ZoneId zone) {
    try {
      return key instanceof Number number
          ? shiftNumber(number, (Number) requireNonNull(offset.value()), sign)
          : shiftTime(key, asInterval(offset), sign, zone);
    } catch (ArithmeticException | DateTimeException e) {
      throw new SqlException(
          "ARITHMETIC_OVERFLOW",
          "the frame's bound at " + offset + " from " + key + " is out of range",
          e);
    }
  }

  private static Object shiftNumber(Number key, Number offset, int sign) {
    if (key instanceof BigDecimal decimal) {
      return decimal.add(((BigDecimal) offset).multiply(BigDecimal.valueOf(sign)));
    } else if (key instanceof Double) {
      return key.doubleValue() + sign * offset.doubleValue();
    } else if (key instanceof Float) {
      return key.floatValue() + sign * offset.floatValue();
    }
    DataType type =
        key instanceof Byte
            ? TINYINT
            : key instanceof Short ? SMALLINT : key instanceof Integer ? INT : BIGINT;
    return (sign > 0 ? Arithmetic.ADD : Arithmetic.SUBTRACT).apply(key, offset, type);
  }

  private static Object shiftTime(Object key, CalendarInterval offset, long sign, ZoneId zone) {
    ZonedDateTime shifted = plus(Timestamps.zoned(key, zone), offset, sign);
    return Timestamps.valueOf(
        shifted,
        key instanceof LocalDate ? DATE : key instanceof Instant ? TIMESTAMP : TIMESTAMP_NTZ);
  }

  private static ZonedDateTime plus(ZonedDateTime time, CalendarInterval offset, long sign) {
    return time.plusMonths(sign * offset.months())
        .plusDays(sign * offset.days())
        .plus(Math.multiplyExact(sign, offset.microseconds()), ChronoUnit.MICROS);
  }

  private static CalendarInterval asInterval(Literal offset) {
    Object value = requireNonNull(offset.value());
    return switch (offset.type().kind()) {
      case CALENDAR_INTERVAL -> (CalendarInterval) value;
      case YEAR_MONTH_INTERVAL -> new CalendarInterval((Integer) value, 0, 0);
      case DAY_TIME_INTERVAL ->
          new CalendarInterval(
              0, (int) ((Long) value / Micros.PER_DAY), (Long) value % Micros.PER_DAY);
      default -> new CalendarInterval(0, Math.toIntExact(((Number) value).longValue()), 0);
    };
  }
}
