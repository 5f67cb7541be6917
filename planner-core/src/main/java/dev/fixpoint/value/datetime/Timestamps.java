package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.function.Supplier;

/**
 * Arithmetic on timestamps. The session's zone is UTC, so one with a zone behaves just as its
 * {@link #local} reading does.
 */
public final class Timestamps {
  private static final int SECONDS_PER_MINUTE = 60;
  private static final int SECONDS_PER_DAY = 86_400;
  private static final double SECONDS_PER_LONG_MONTH = 31.0 * SECONDS_PER_DAY;
  private static final double EIGHT_DIGITS = 1e8;

  private Timestamps() {}

  /** A date, or a timestamp of either kind, as the session's clocks show it. */
  public static LocalDateTime local(Object value) {
    if (value instanceof Instant timestamp) {
      return LocalDateTime.ofInstant(timestamp, ZoneOffset.UTC);
    }
    return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
  }

  /** The microseconds from 1970 to a date or a timestamp. */
  public static long micros(Object value) {
    return Overflow.TIMESTAMP.checked(() -> Micros.of(local(value)));
  }

  /** The value that a date type or a timestamp type has for a reading of the session's clocks. */
  public static Object valueOf(LocalDateTime local, DataType type) {
    return switch (type.kind()) {
      case DATE -> local.toLocalDate();
      case TIMESTAMP -> local.toInstant(ZoneOffset.UTC);
      default -> local;
    };
  }

  /** Exactly 60 seconds are the start of the next minute. */
  public static LocalDateTime of(
      int year, int month, int day, int hour, int minute, BigDecimal seconds) {
    long micros = Micros.ofSeconds(seconds);
    long wholeSeconds = Math.floorDiv(micros, Micros.PER_SECOND);
    if (wholeSeconds == SECONDS_PER_MINUTE && micros != Micros.PER_MINUTE) {
      throw new SqlException(
          "INVALID_FRACTION_OF_SECOND", "a minute ends at 60 seconds, not at " + seconds);
    }
    try {
      if (wholeSeconds != SECONDS_PER_MINUTE) {
        ChronoField.SECOND_OF_MINUTE.checkValidValue(wholeSeconds);
      }
      return plus(LocalDateTime.of(year, month, day, hour, minute), micros, ChronoUnit.MICROS);
    } catch (DateTimeException e) {
      throw Dates.outOfBounds(e.getMessage());
    }
  }

  /** The timestamp that lies a number of units, each of so many microseconds, after 1970. */
  public static Instant sinceEpoch(BigDecimal count, long unit) {
    return Overflow.TIMESTAMP.checked(
        () -> Micros.toInstant(count.multiply(BigDecimal.valueOf(unit)).longValueExact()));
  }

  public static LocalDateTime plus(LocalDateTime timestamp, long amount, TemporalUnit unit) {
    // The JDK adds the whole years of some quarters first, which moves a 29 February.
    return unit == IsoFields.QUARTER_YEARS
        ? checked(() -> timestamp.plusMonths(Math.multiplyExact(amount, 3)))
        : checked(() -> timestamp.plus(amount, unit));
  }

  public static LocalDateTime minus(LocalDateTime timestamp, long amount, TemporalUnit unit) {
    return checked(() -> timestamp.minus(amount, unit));
  }

  public static LocalDateTime plus(LocalDateTime timestamp, CalendarInterval interval) {
    return checked(
        () ->
            timestamp
                .plusMonths(interval.months())
                .plusDays(interval.days())
                .plus(interval.microseconds(), ChronoUnit.MICROS));
  }

  /** Counts whole units. */
  public static long between(LocalDateTime start, LocalDateTime end, TemporalUnit unit) {
    return Overflow.NUMBER.checked(() -> start.until(end, unit));
  }

  /**
   * Whole months if both are on the same day of their months, or on the last. Otherwise the rest is
   * a fraction of 31 days, which may be rounded to eight digits.
   */
  public static double monthsBetween(LocalDateTime end, LocalDateTime start, boolean round) {
    long months = month(end) - month(start);
    int days = end.getDayOfMonth() - start.getDayOfMonth();
    if (days == 0 || (isLastOfMonth(start) && isLastOfMonth(end))) {
      return (double) months;
    }
    int seconds =
        days * SECONDS_PER_DAY
            + end.toLocalTime().toSecondOfDay()
            - start.toLocalTime().toSecondOfDay();
    double exact = months + seconds / SECONDS_PER_LONG_MONTH;
    return round ? Math.round(exact * EIGHT_DIGITS) / EIGHT_DIGITS : exact;
  }

  /** What the clocks of one zone show when those of another show the timestamp. */
  public static LocalDateTime convert(LocalDateTime timestamp, ZoneId from, ZoneId to) {
    return checked(() -> timestamp.atZone(from).withZoneSameInstant(to).toLocalDateTime());
  }

  /** The latest timestamp up to this one that is a whole number of widths from the origin. */
  public static LocalDateTime bucketOfMicros(
      LocalDateTime timestamp, LocalDateTime origin, long width) {
    long distance = between(origin, timestamp, ChronoUnit.MICROS);
    return minus(timestamp, Math.floorMod(distance, width), ChronoUnit.MICROS);
  }

  /** As {@link #bucketOfMicros}, for a width in months. */
  public static LocalDateTime bucketOfMonths(
      LocalDateTime timestamp, LocalDateTime origin, long width) {
    long months = Math.floorDiv(month(timestamp) - month(origin), width) * width;
    boolean overshoots = origin.plusMonths(months).isAfter(timestamp);
    return plus(origin, overshoots ? months - width : months, ChronoUnit.MONTHS);
  }

  static LocalDateTime checked(Supplier<LocalDateTime> timestamp) {
    return Overflow.TIMESTAMP.checked(() -> Micros.toLocal(Micros.of(timestamp.get())));
  }

  private static long month(LocalDateTime timestamp) {
    return timestamp.getLong(ChronoField.PROLEPTIC_MONTH);
  }

  private static boolean isLastOfMonth(LocalDateTime timestamp) {
    return timestamp.getDayOfMonth() == timestamp.toLocalDate().lengthOfMonth();
  }
}
