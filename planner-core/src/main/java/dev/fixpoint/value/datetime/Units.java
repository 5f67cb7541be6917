package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The units of time that functions take by name, in any case. */
public final class Units {
  private Units() {}

  /** From a microsecond to a year; fails with INVALID_PARAMETER_VALUE. */
  public static TemporalUnit ofCalendar(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "YEAR" -> ChronoUnit.YEARS;
      case "QUARTER" -> IsoFields.QUARTER_YEARS;
      case "MONTH" -> ChronoUnit.MONTHS;
      case "WEEK" -> ChronoUnit.WEEKS;
      case "DAY" -> ChronoUnit.DAYS;
      default -> ofClock(name);
    };
  }

  /** From a microsecond to an hour; fails with INVALID_PARAMETER_VALUE. */
  public static TemporalUnit ofClock(String name) {
    TemporalUnit unit = findOnClock(name);
    if (unit == null) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE.DATETIME_UNIT",
          "'" + name + "' is no unit of time that can be used here");
    }
    return unit;
  }

  static @Nullable TemporalUnit findOnClock(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "HOUR" -> ChronoUnit.HOURS;
      case "MINUTE" -> ChronoUnit.MINUTES;
      case "SECOND" -> ChronoUnit.SECONDS;
      case "MILLISECOND" -> ChronoUnit.MILLIS;
      case "MICROSECOND" -> ChronoUnit.MICROS;
      default -> null;
    };
  }
}
