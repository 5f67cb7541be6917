package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A pattern as Spark 2 read it, with {@link SimpleDateFormat}. A number may have any width, text
 * after the last field is ignored, and {@code S} counts milliseconds.
 *
 * <p>That class has the Julian calendar before 1582, and no local mean time before 1900. So an
 * earlier timestamp is carried over by its fields, not by its distance from 1970.
 */
@SuppressWarnings("JavaUtilDate")
public final class LegacyPattern implements TimestampPattern {
  private static final int FIRST_COMMON_YEAR = 1901;
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 4);
  private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);

  private final SimpleDateFormat prototype;

  public LegacyPattern(String pattern) {
    try {
      prototype = new SimpleDateFormat(pattern, Locale.US);
    } catch (IllegalArgumentException e) {
      throw new SqlException(
          "INVALID_DATETIME_PATTERN", "'" + pattern + "' is no pattern of the legacy parser");
    }
    prototype.setLenient(false);
  }

  @Override
  public String format(ZonedDateTime timestamp) {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(timestamp.getZone()), Locale.US);
    calendar.setTimeInMillis(timestamp.toInstant().toEpochMilli());
    if (timestamp.getYear() < FIRST_COMMON_YEAR) {
      LocalDate day = timestamp.toLocalDate();
      if (day.isAfter(LAST_JULIAN_DAY) && day.isBefore(FIRST_GREGORIAN_DAY)) {
        day = FIRST_GREGORIAN_DAY;
      }
      calendar.clear();
      calendar.set(
          day.getYear(),
          day.getMonthValue() - 1,
          day.getDayOfMonth(),
          timestamp.getHour(),
          timestamp.getMinute(),
          timestamp.getSecond());
      calendar.set(Calendar.MILLISECOND, timestamp.getNano() / NANOS_PER_MILLI);
    }
    return in(timestamp.getZone()).format(calendar.getTime());
  }

  @Override
  public Instant parseTimestamp(String text, ZoneId sessionZone) {
    Instant parsed = parseOrNull(text, sessionZone);
    if (parsed == null) {
      throw new SqlException(
          "CANNOT_PARSE_TIMESTAMP",
          "'" + text + "' is no timestamp of the form '" + prototype.toPattern() + "'");
    }
    return parsed;
  }

  /** Null if the text does not match. */
  public @Nullable Instant parseOrNull(String text, ZoneId zone) {
    java.util.Date parsed = in(zone).parse(text, new ParsePosition(0));
    if (parsed == null || !Micros.isInRange(parsed.toInstant())) {
      return null;
    }
    if (parsed.toInstant().atZone(zone).getYear() >= FIRST_COMMON_YEAR) {
      return parsed.toInstant();
    }
    Calendar fields = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.US);
    fields.setTime(parsed);
    int year = fields.get(Calendar.YEAR);
    return LocalDate.of(
            fields.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
            fields.get(Calendar.MONTH) + 1,
            1)
        .plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            fields.get(Calendar.HOUR_OF_DAY),
            fields.get(Calendar.MINUTE),
            fields.get(Calendar.SECOND),
            fields.get(Calendar.MILLISECOND) * NANOS_PER_MILLI)
        .atZone(zone)
        .toInstant();
  }

  /** A copy, since a format cannot be shared between threads. */
  private SimpleDateFormat in(ZoneId zone) {
    SimpleDateFormat copy = (SimpleDateFormat) prototype.clone();
    copy.setTimeZone(TimeZone.getTimeZone(zone));
    return copy;
  }
}
