package dev.fixpoint.value.datetime;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Goes back to the start of a period that is named in any case. An unknown name gives null. */
public final class Truncation {
  private Truncation() {}

  /** For a week or a longer period. */
  public static @Nullable LocalDate of(LocalDate date, String period) {
    TemporalAdjuster start =
        switch (period.toUpperCase(Locale.ROOT)) {
          case "YEAR", "YYYY", "YY" -> TemporalAdjusters.firstDayOfYear();
          case "QUARTER" -> day -> day.with(IsoFields.DAY_OF_QUARTER, 1);
          case "MONTH", "MON", "MM" -> TemporalAdjusters.firstDayOfMonth();
          case "WEEK" -> DayOfWeek.MONDAY;
          default -> null;
        };
    return start == null ? null : Dates.adjust(date, start);
  }

  public static @Nullable ZonedDateTime of(ZonedDateTime timestamp, String period) {
    boolean day = period.equalsIgnoreCase("DAY") || period.equalsIgnoreCase("DD");
    TemporalUnit unit = day ? ChronoUnit.DAYS : Units.findOnClock(period);
    if (unit != null) {
      return timestamp.truncatedTo(unit);
    }
    LocalDate date = of(timestamp.toLocalDate(), period);
    return date == null ? null : date.atStartOfDay(timestamp.getZone());
  }
}
