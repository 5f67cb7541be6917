package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Objects;

/**
 * A compiled pattern such as {@code yyyy-MM-dd HH:mm}. When parsing, the fields that it lacks are
 * those of 1970-01-01 00:00:00.
 */
public final class DateTimePattern implements TimestampPattern {

  private final String source;
  private final DateTimeFormatter formatter;

  private DateTimePattern(String source, boolean parsing) {
    this.source = source;
    this.formatter = PatternCompiler.compile(source, parsing);
  }

  public static DateTimePattern forFormatting(String pattern) {
    return new DateTimePattern(pattern, false);
  }

  public static DateTimePattern forParsing(String pattern) {
    return new DateTimePattern(pattern, true);
  }

  @Override
  public String format(ZonedDateTime timestamp) {
    return formatter.format(timestamp);
  }

  public String format(LocalTime time) {
    try {
      return formatter.format(time);
    } catch (DateTimeException e) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE.PATTERN", "'" + source + "' has a field that a time lacks");
    }
  }

  @Override
  public Instant parseTimestamp(String text, ZoneId sessionZone) {
    try {
      TemporalAccessor fields = formatter.parse(text);
      ZoneId zone = Objects.requireNonNullElse(fields.query(TemporalQueries.zone()), sessionZone);
      Instant parsed = local(fields).atZone(zone).toInstant();
      return Micros.toInstant(Overflow.TIMESTAMP.checked(() -> Micros.of(parsed)));
    } catch (DateTimeException e) {
      throw cannotParse(text);
    }
  }

  /** Ignores a zone in the text; fails with CANNOT_PARSE_TIMESTAMP. */
  public LocalDateTime parseTimestampNtz(String text) {
    try {
      return Micros.toLocal(Micros.of(local(formatter.parse(text))));
    } catch (DateTimeException | ArithmeticException e) {
      throw cannotParse(text);
    }
  }

  /** Fails with CANNOT_PARSE_TIME. */
  public LocalTime parseTime(String text) {
    try {
      return Times.truncate(time(formatter.parse(text)), Micros.DIGITS);
    } catch (DateTimeException e) {
      throw new SqlException(
          "CANNOT_PARSE_TIME", "'" + text + "' is no time of the form '" + source + "'");
    }
  }

  private SqlException cannotParse(String text) {
    return new SqlException(
        "CANNOT_PARSE_TIMESTAMP", "'" + text + "' is no timestamp of the form '" + source + "'");
  }

  private static LocalDateTime local(TemporalAccessor fields) {
    return LocalDateTime.of(date(fields), time(fields));
  }

  private static LocalDate date(TemporalAccessor fields) {
    int year = field(fields, ChronoField.YEAR, LocalDate.EPOCH.getYear());
    LocalDate byDayOfYear = LocalDate.ofYearDay(year, field(fields, ChronoField.DAY_OF_YEAR, 1));
    LocalDate date =
        LocalDate.of(
            year,
            field(fields, ChronoField.MONTH_OF_YEAR, byDayOfYear.getMonthValue()),
            field(fields, ChronoField.DAY_OF_MONTH, byDayOfYear.getDayOfMonth()));
    if (fields.isSupported(ChronoField.DAY_OF_YEAR) && !date.equals(byDayOfYear)) {
      throw new DateTimeException("the day of the year contradicts the month or its day");
    }
    return date;
  }

  private static LocalTime time(TemporalAccessor fields) {
    int clockHour =
        field(fields, ChronoField.HOUR_OF_AMPM, 0) + 12 * field(fields, ChronoField.AMPM_OF_DAY, 0);
    return LocalTime.of(
        field(fields, ChronoField.HOUR_OF_DAY, clockHour),
        field(fields, ChronoField.MINUTE_OF_HOUR, 0),
        field(fields, ChronoField.SECOND_OF_MINUTE, 0),
        field(fields, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int field(TemporalAccessor fields, ChronoField field, int absent) {
    return fields.isSupported(field) ? fields.get(field) : absent;
  }
}
