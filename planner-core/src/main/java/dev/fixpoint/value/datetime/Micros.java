package dev.fixpoint.value.datetime;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/**
 * Timestamps as microseconds since 1970, which is their precision and, in a long, their range.
 * Whatever falls outside throws {@link ArithmeticException}.
 */
public final class Micros {
  static final long NANOS = 1_000;
  public static final long PER_MILLISECOND = 1_000;
  public static final long PER_SECOND = 1_000_000;
  static final long PER_MINUTE = 60 * PER_SECOND;
  static final long PER_HOUR = 60 * PER_MINUTE;
  public static final long PER_DAY = 24 * PER_HOUR;

  /** The digits of a second. */
  public static final int DIGITS = 6;

  private static final Instant EARLIEST = toInstant(Long.MIN_VALUE);
  private static final Instant LATEST = toInstant(Long.MAX_VALUE);

  private Micros() {}

  public static boolean isInRange(Instant instant) {
    return !instant.isBefore(EARLIEST) && !instant.isAfter(LATEST);
  }

  public static long of(Instant timestamp) {
    long seconds = timestamp.getEpochSecond();
    // The earliest timestamp's whole seconds alone are out of range.
    long borrowed = seconds < 0 ? 1 : 0;
    long fraction = timestamp.getNano() / NANOS - borrowed * PER_SECOND;
    return Math.addExact(Math.multiplyExact(seconds + borrowed, PER_SECOND), fraction);
  }

  public static long of(LocalDateTime timestamp) {
    return of(timestamp.toInstant(ZoneOffset.UTC));
  }

  public static Instant toInstant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, PER_SECOND), Math.floorMod(micros, PER_SECOND) * NANOS);
  }

  public static LocalDateTime toLocal(long micros) {
    return LocalDateTime.ofInstant(toInstant(micros), ZoneOffset.UTC);
  }

  public static BigDecimal toSeconds(long micros) {
    return BigDecimal.valueOf(micros, DIGITS);
  }

  static long ofSeconds(BigDecimal seconds) {
    return seconds.movePointRight(DIGITS).longValueExact();
  }
}
