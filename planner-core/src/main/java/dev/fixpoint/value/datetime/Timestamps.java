package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** Arithmetic on timestamps. One with a zone is read on the clocks of the zone that is given. */
public final class Timestamps {
  private static final int SECONDS_PER_MINUTE = 60;
  private static final int SECONDS_PER_DAY = 86_400;
  private static final double SECONDS_PER_LONG_MONTH = 31.0 * SECONDS_PER_DAY;
  private static final double EIGHT_DIGITS = 1e8;

  private Timestamps() {}

  /** A date, or a timestamp of either kind, as a zone's clocks show it. */
  public static LocalDateTime local(Object value, ZoneId zone) {
    if (value instanceof Instant timestamp) {
      return LocalDateTime.ofInstant(timestamp, zone);
    }
    return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
  }

  /** Like {@link #local}, but it still knows its offset where clocks show one time twice. */
  public static ZonedDateTime zoned(Object value, ZoneId zone) {
    if (value instanceof Instant timestamp) {
      return timestamp.atZone(zone);
    }
    return value instanceof LocalDate date
        ? date.atStartOfDay(zone)
        : ((LocalDateTime) value).atZone(zone);
  }

  /** The microseconds from 1970 to a date or a timestamp. */
  public static long micros(Object value) {
    return Overflow.TIMESTAMP.checked(() -> Micros.of(local(value, ZoneOffset.UTC)));
  }

  /** The value that a date type or a timestamp type has for a reading of a zone's clocks. */
  public static Object valueOf(ZonedDateTime time, DataType type) {
    return switch (type.kind()) {
      case DATE -> time.toLocalDate();
      case TIMESTAMP ->
          Overflow.TIMESTAMP.checked(() -> Micros.toInstant(Micros.of(time.toInstant())));
      default -> checked(time::toLocalDateTime);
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
      return LocalDateTime.of(year, month, day, hour, minute).plus(micros, ChronoUnit.MICROS);
    } catch (DateTimeException e) {
      throw Dates.outOfBounds(e.getMessage());
    }
  }

  /** The timestamp that lies a number of units, each of so many microseconds, after 1970. */
  public static Instant sinceEpoch(BigDecimal count, long unit) {
    return Overflow.TIMESTAMP.checked(
        () -> Micros.toInstant(count.multiply(BigDecimal.valueOf(unit)).longValueExact()));
  }

  /**
   * Whole days and longer periods keep the time of day across a change of offset. As in Spark, so
   * do 24 hours: only what is less than a day is elapsed time.
   */
  public static ZonedDateTime plus(ZonedDateTime timestamp, long amount, TemporalUnit unit) {
    return Overflow.TIMESTAMP.checked(
        () -> {
          if (unit.isTimeBased()) {
            long perDay = Duration.ofDays(1).dividedBy(unit.getDuration());
            return timestamp.plusDays(amount / perDay).plus(amount % perDay, unit);
          }
          // The JDK adds the whole years of some quarters first, which moves a 29 February.
          return unit == IsoFields.QUARTER_YEARS
              ? timestamp.plusMonths(Math.multiplyExact(amount, 3))
              : timestamp.plus(amount, unit);
        });
  }

  public static ZonedDateTime minus(ZonedDateTime timestamp, long amount, TemporalUnit unit) {
    return amount == Long.MIN_VALUE
        ? plus(plus(timestamp, Long.MAX_VALUE, unit), 1, unit)
        : plus(timestamp, -amount, unit);
  }

  public static ZonedDateTime plus(ZonedDateTime timestamp, CalendarInterval interval) {
    return Overflow.TIMESTAMP.checked(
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
  public static double monthsBetween(ZonedDateTime end, ZonedDateTime start, boolean round) {
    long months = month(end) - month(start);
    int days = end.getDayOfMonth() - start.getDayOfMonth();
    if (days == 0 || (isLastOfMonth(start) && isLastOfMonth(end))) {
      return (double) months;
    }
    long seconds =
        (long) days * SECONDS_PER_DAY + secondsSinceMidnight(end) - secondsSinceMidnight(start);
    double exact = months + seconds / SECONDS_PER_LONG_MONTH;
    return round ? Math.round(exact * EIGHT_DIGITS) / EIGHT_DIGITS : exact;
  }

  /** What the clocks of one zone show when those of another show the timestamp. */
  public static LocalDateTime convert(LocalDateTime timestamp, ZoneId from, ZoneId to) {
    return checked(() -> timestamp.atZone(from).withZoneSameInstant(to).toLocalDateTime());
  }

  /** The latest timestamp up to this one that is a whole number of widths from the origin. */
  public static ZonedDateTime bucketOfMicros(
      ZonedDateTime timestamp, ZonedDateTime origin, long width) {
    long widths =
        Overflow.NUMBER.checked(
            () -> Math.floorDiv(origin.until(timestamp, ChronoUnit.MICROS), width));
    if (width < Micros.PER_DAY) {
      return origin.plus(Duration.of(width, ChronoUnit.MICROS).multipliedBy(widths));
    }
    // Days differ in length, so the estimate may be off by one.
    LongFunction<ZonedDateTime> start =
        count ->
            plus(
                origin,
                Overflow.TIMESTAMP.checked(() -> Math.multiplyExact(count, width)),
                ChronoUnit.MICROS);
    if (start.apply(widths).isAfter(timestamp)) {
      return start.apply(widths - 1);
    }
    boolean isShort =
        !timestamp.getZone().getRules().isFixedOffset()
            && !start.apply(widths + 1).isAfter(timestamp);
    return start.apply(isShort ? widths + 1 : widths);
  }

  /** As {@link #bucketOfMicros}, for a width in months. */
  public static ZonedDateTime bucketOfMonths(
      ZonedDateTime timestamp, ZonedDateTime origin, long width) {
    long months = Math.floorDiv(month(timestamp) - month(origin), width) * width;
    boolean overshoots = origin.plusMonths(months).isAfter(timestamp);
    return plus(origin, overshoots ? months - width : months, ChronoUnit.MONTHS);
  }

  static LocalDateTime checked(Supplier<LocalDateTime> timestamp) {
    return Overflow.TIMESTAMP.checked(() -> Micros.toLocal(Micros.of(timestamp.get())));
  }

  private static long month(ZonedDateTime timestamp) {
    return timestamp.getLong(ChronoField.PROLEPTIC_MONTH);
  }

  private static long secondsSinceMidnight(ZonedDateTime timestamp) {
    return timestamp.toEpochSecond()
        - timestamp.toLocalDate().atStartOfDay(timestamp.getZone()).toEpochSecond();
  }

  private static boolean isLastOfMonth(ZonedDateTime timestamp) {
    return timestamp.getDayOfMonth() == timestamp.toLocalDate().lengthOfMonth();
  }
}
