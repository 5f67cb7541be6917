package dev.fixpoint.value.datetime;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;

/** Writes dates, times and timestamps as a cast to a string does. */
public final class DateTimePrinter {
  private static final int NANOS_PER_SECOND = 1_000_000_000;

  private DateTimePrinter() {}

  public static String date(LocalDate date) {
    return date.toString();
  }

  public static String timestamp(Instant timestamp, ZoneId zone) {
    return timestampNtz(LocalDateTime.ofInstant(timestamp, zone));
  }

  public static String timestampNtz(LocalDateTime timestamp) {
    return date(timestamp.toLocalDate()) + ' ' + time(timestamp.toLocalTime());
  }

  public static String time(LocalTime time) {
    StringBuilder text = new StringBuilder();
    appendTwoDigits(text, time.getHour());
    appendTwoDigits(text.append(':'), time.getMinute());
    appendTwoDigits(text.append(':'), time.getSecond());
    appendFraction(text, time.getNano());
    return text.toString();
  }

  static void appendTwoDigits(StringBuilder text, long value) {
    text.append(value < 10 ? "0" : "").append(value);
  }

  /** Appends the fraction of a second without trailing zeros, and nothing if it is zero. */
  static void appendFraction(StringBuilder text, long nanos) {
    if (nanos != 0) {
      text.append('.');
    }
    long rest = nanos;
    for (int place = NANOS_PER_SECOND / 10; rest != 0; place /= 10) {
      text.append(rest / place);
      rest %= place;
    }
  }
}
