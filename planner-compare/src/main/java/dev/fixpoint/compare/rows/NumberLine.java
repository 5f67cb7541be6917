package dev.fixpoint.compare.rows;

import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import io.vavr.control.Option;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/**
 * Numbers the values of a type in their order, so that one can step from a value to the next, and
 * bisect. A step is one unit of the last digit, a day, a microsecond, or 1/64 of a float's 1.
 */
record NumberLine(DataType type) {
  private static final int STEPS_PER_FLOATING_ONE = 64;
  private static final int GREATEST_DAY = 2_900_000;
  private static final int LEAST_DAY = -719_000;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  /** None if the type has no such order, or the value is NaN or too large. */
  Option<Long> positionOf(Object value) {
    if (value instanceof BigDecimal decimal) {
      BigInteger digits = decimal.unscaledValue();
      return Option.when(digits.bitLength() < Long.SIZE, digits.longValue());
    } else if (value instanceof Number number) {
      return type.isFloatingPoint()
          ? Option.when(
              Math.abs(number.doubleValue()) < 1e15,
              Math.round(number.doubleValue() * STEPS_PER_FLOATING_ONE))
          : Option.some(number.longValue());
    } else if (value instanceof LocalDate date) {
      return Option.some(date.toEpochDay());
    } else if (value instanceof LocalDateTime time) {
      return positionOf(time.toInstant(ZoneOffset.UTC));
    }
    return value instanceof Instant instant
        ? Option.some(instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1_000)
        : Option.none();
  }

  /** None outside the type's range, or the years 1 to 9999. */
  Option<Object> valueAt(long position) {
    return switch (type.kind()) {
      case TINYINT -> Option.when(position == (byte) position, (Object) (byte) position);
      case SMALLINT -> Option.when(position == (short) position, (Object) (short) position);
      case INT -> Option.when(position == (int) position, (Object) (int) position);
      case BIGINT -> Option.some(position);
      case FLOAT -> Option.some((float) position / STEPS_PER_FLOATING_ONE);
      case DOUBLE -> Option.some((double) position / STEPS_PER_FLOATING_ONE);
      case DECIMAL -> decimalAt(position, (DecimalType) type);
      case DATE ->
          isInCalendar(position) ? Option.some(LocalDate.ofEpochDay(position)) : Option.none();
      case TIMESTAMP -> instantAt(position).map(instant -> instant);
      case TIMESTAMP_NTZ ->
          instantAt(position).map(instant -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
      default -> Option.none();
    };
  }

  /** The value so many steps from another. */
  Option<Object> step(Object value, long steps) {
    return positionOf(value).flatMap(position -> valueAt(position + steps));
  }

  private static Option<Object> decimalAt(long position, DecimalType type) {
    BigDecimal value = BigDecimal.valueOf(position, type.scale());
    return Option.when(value.precision() <= type.precision(), (Object) value);
  }

  private static Option<Instant> instantAt(long micros) {
    return Option.when(
        isInCalendar(micros / MICROS_PER_DAY), Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
  }

  private static boolean isInCalendar(long day) {
    return day >= LEAST_DAY && day <= GREATEST_DAY;
  }
}
