package dev.fixpoint.value.datetime;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;

/** Arithmetic on times of day, which never wraps around midnight. */
public final class Times {
  public static final int MAX_PRECISION = 9;

  private Times() {}

  public static LocalTime of(int hour, int minute, BigDecimal seconds) {
    long micros = Micros.ofSeconds(seconds);
    try {
      return LocalTime.of(hour, minute)
          .with(ChronoField.SECOND_OF_MINUTE, Math.floorDiv(micros, Micros.PER_SECOND))
          .with(ChronoField.MICRO_OF_SECOND, Math.floorMod(micros, Micros.PER_SECOND));
    } catch (DateTimeException e) {
      throw Dates.outOfBounds(e.getMessage());
    }
  }

  /** The time that lies a number of units, each of so many microseconds, after midnight. */
  public static LocalTime sinceMidnight(Number count, long unit) {
    double approximate = count.doubleValue() * unit;
    if (!(approximate >= 0 && approximate < Micros.PER_DAY)) {
      throw Dates.outOfBounds(count + " is outside the day");
    }
    BigDecimal micros = new BigDecimal(count.toString()).multiply(BigDecimal.valueOf(unit));
    return LocalTime.MIDNIGHT.plus(micros.longValue(), ChronoUnit.MICROS);
  }

  public static LocalTime plus(LocalTime time, long micros) {
    return Overflow.TIME.checked(
        () ->
            LocalTime.ofNanoOfDay(
                Math.addExact(time.toNanoOfDay(), Math.multiplyExact(micros, Micros.NANOS))));
  }

  public static long micros(LocalTime time) {
    return time.getLong(ChronoField.MICRO_OF_DAY);
  }

  /** The time without the digits of its second that are past a precision. */
  public static LocalTime truncate(LocalTime time, int precision) {
    long step = BigDecimal.TEN.pow(MAX_PRECISION - precision).longValue();
    return LocalTime.ofNanoOfDay(time.toNanoOfDay() / step * step);
  }
}
