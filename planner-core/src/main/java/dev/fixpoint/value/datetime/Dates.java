package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.CalendarInterval;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Arithmetic on dates, whose range is that of an int of days since 1970. */
public final class Dates {
  private Dates() {}

  public static LocalDate of(int year, int month, int day) {
    try {
      LocalDate date = LocalDate.of(year, month, day);
      return checked(() -> date);
    } catch (DateTimeException e) {
      throw outOfBounds(e.getMessage());
    }
  }

  public static LocalDate plusDays(LocalDate date, long days) {
    return checked(() -> date.plusDays(days));
  }

  /** A day that the new month lacks becomes its last. */
  public static LocalDate plusMonths(LocalDate date, long months) {
    return checked(() -> date.plusMonths(months));
  }

  public static LocalDate plus(LocalDate date, CalendarInterval interval) {
    if (interval.microseconds() != 0) {
      throw new SqlException(
          "INVALID_INTERVAL_WITH_MICROSECONDS_ADDITION",
          "only years, months and days can be added to a date");
    }
    return plusDays(plusMonths(date, interval.months()), interval.days());
  }

  public static int daysBetween(LocalDate start, LocalDate end) {
    return Overflow.NUMBER.checked(() -> Math.toIntExact(end.toEpochDay() - start.toEpochDay()));
  }

  /** In microseconds. */
  public static long intervalBetween(LocalDate start, LocalDate end) {
    return Overflow.INTERVAL.checked(
        () -> Math.multiplyExact(end.toEpochDay() - start.toEpochDay(), Micros.PER_DAY));
  }

  public static LocalDate adjust(LocalDate date, TemporalAdjuster adjuster) {
    return checked(() -> date.with(adjuster));
  }

  /** The day of the week is its English name, or the first two or three letters of that. */
  public static LocalDate next(LocalDate date, String dayOfWeek) {
    String name = dayOfWeek.toUpperCase(Locale.ROOT);
    boolean abbreviated = name.length() == 2 || name.length() == 3;
    for (DayOfWeek day : DayOfWeek.values()) {
      if (abbreviated ? day.name().startsWith(name) : day.name().equals(name)) {
        return adjust(date, TemporalAdjusters.next(day));
      }
    }
    throw new SqlException("ILLEGAL_DAY_OF_WEEK", "'" + dayOfWeek + "' is no day of the week");
  }

  static SqlException outOfBounds(@Nullable String message) {
    return new SqlException("DATETIME_FIELD_OUT_OF_BOUNDS", String.valueOf(message));
  }

  static boolean isInRange(LocalDate date) {
    return date.toEpochDay() == (int) date.toEpochDay();
  }

  private static LocalDate checked(Supplier<LocalDate> computation) {
    LocalDate date = Overflow.DATE.checked(computation);
    if (!isInRange(date)) {
      throw Overflow.DATE.error();
    }
    return date;
  }
}
