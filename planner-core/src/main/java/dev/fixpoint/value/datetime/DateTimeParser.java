package dev.fixpoint.value.datetime;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates, times and timestamps as a cast from a string does. Trailing fields may be left out,
 * and all but the year may have one digit. Every method gives null for a text that it cannot read.
 */
public final class DateTimeParser {
  private static final int DATE_YEAR_DIGITS = 7;
  private static final int TIMESTAMP_YEAR_DIGITS = 6;

  private final Cursor cursor;
  private boolean hasDay;
  private boolean hasSeconds;

  /** A timestamp as it was written: a time alone has no date, and the zone is optional. */
  private record Written(@Nullable LocalDate date, LocalTime time, @Nullable ZoneId zone) {}

  private DateTimeParser(String text) {
    cursor = new Cursor(text);
  }

  /** Reads {@code [+-]yyyy[-m[-d[(T| )anything]]]}. */
  public static @Nullable LocalDate date(String text) {
    DateTimeParser parser = new DateTimeParser(text);
    LocalDate date = parser.readDate(DATE_YEAR_DIGITS);
    boolean complete = parser.cursor.atEnd() || parser.acceptTimeSeparator();
    return date != null && complete && Dates.isInRange(date) ? date : null;
  }

  /**
   * Reads a date, a time (which is today's) or both, in a zone unless another follows the seconds.
   */
  public static @Nullable Instant timestamp(String text, ZoneId sessionZone) {
    Written written = new DateTimeParser(text).readTimestamp();
    if (written == null) {
      return null;
    }
    ZoneId zone = written.zone() == null ? sessionZone : written.zone();
    LocalDate date = written.date() == null ? LocalDate.now(zone) : written.date();
    Instant instant = date.atTime(written.time()).atZone(zone).toInstant();
    return Micros.isInRange(instant) ? instant : null;
  }

  public static boolean namesZone(String text) {
    Written written = new DateTimeParser(text).readTimestamp();
    return written != null && written.zone() != null;
  }

  /** Reads a date with an optional time, and ignores a zone. */
  public static @Nullable LocalDateTime timestampNtz(String text) {
    Written written = new DateTimeParser(text).readTimestamp();
    if (written == null || written.date() == null) {
      return null;
    }
    LocalDateTime local = written.date().atTime(written.time());
    return Micros.isInRange(local.toInstant(ZoneOffset.UTC)) ? local : null;
  }

  /** Reads {@code [T]h:m[:s[.fraction]] [AM|PM]}, to the nanosecond. */
  public static @Nullable LocalTime time(String text) {
    DateTimeParser parser = new DateTimeParser(text);
    Cursor cursor = parser.cursor;
    LocalTime time = parser.acceptTimeAlone() ? parser.readTime() : null;
    if (time == null || cursor.atEnd()) {
      return time;
    }
    cursor.skipBlanks();
    boolean afternoon = cursor.accept("PM");
    boolean valid = (afternoon || cursor.accept("AM")) && cursor.atEnd();
    int hour = time.getHour();
    return valid && hour >= 1 && hour <= 12
        ? time.withHour(hour % 12 + (afternoon ? 12 : 0))
        : null;
  }

  private @Nullable Written readTimestamp() {
    if (acceptTimeAlone()) {
      return readTimeAndZone(null);
    }
    LocalDate date = readDate(TIMESTAMP_YEAR_DIGITS);
    if (date == null) {
      return null;
    }
    if (cursor.atEnd()) {
      return new Written(date, LocalTime.MIDNIGHT, null);
    }
    return acceptTimeSeparator() ? readTimeAndZone(date) : null;
  }

  private @Nullable Written readTimeAndZone(@Nullable LocalDate date) {
    LocalTime exact = readTime();
    if (exact == null) {
      return null;
    }
    LocalTime time = exact.truncatedTo(ChronoUnit.MICROS);
    if (cursor.atEnd()) {
      return new Written(date, time, null);
    }
    cursor.skipBlanks();
    ZoneId zone = hasSeconds ? Zones.find(cursor.rest()) : null;
    return zone == null ? null : new Written(date, time, zone);
  }

  private boolean acceptTimeAlone() {
    return cursor.accept('T') || cursor.digitsPrecede(':');
  }

  private boolean acceptTimeSeparator() {
    return hasDay && (cursor.accept(' ') || cursor.accept('T'));
  }

  private @Nullable LocalDate readDate(int mostYearDigits) {
    int sign = cursor.minus() ? -1 : 1;
    int year = cursor.number(4, mostYearDigits);
    int month = cursor.accept('-') ? cursor.number(1, 2) : 1;
    hasDay = cursor.accept('-');
    int day = hasDay ? cursor.number(1, 2) : 1;
    boolean valid =
        year != Cursor.ABSENT
            && within(month, 1, 12)
            && within(day, 1, Month.of(month).length(Year.isLeap(year)));
    return valid ? LocalDate.of(sign * year, month, day) : null;
  }

  private @Nullable LocalTime readTime() {
    int hour = cursor.number(1, 2);
    int minute = cursor.accept(':') ? cursor.number(1, 2) : 0;
    hasSeconds = cursor.accept(':');
    int second = hasSeconds ? cursor.number(1, 2) : 0;
    int nanos = hasSeconds && cursor.accept('.') ? cursor.fraction() : 0;
    boolean valid = within(hour, 0, 23) && within(minute, 0, 59) && within(second, 0, 59);
    return valid ? LocalTime.of(hour, minute, second, nanos) : null;
  }

  private static boolean within(int value, int lowest, int highest) {
    return value >= lowest && value <= highest;
  }
}
