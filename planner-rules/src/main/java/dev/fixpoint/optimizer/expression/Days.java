package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;

/** Timestamps as dates and times of day. */
final class Days {
  private static final int LAST_YEAR = 9999;

  private Days() {}

  static boolean isTimestamp(DataType type) {
    return type.is(TypeKind.TIMESTAMP) || type.is(TypeKind.TIMESTAMP_NTZ);
  }

  /** In UTC, the only zone in which a cast from a date to a timestamp counts as lossless. */
  static LocalDateTime clockOf(Object timestamp) {
    return timestamp instanceof Instant instant
        ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
        : (LocalDateTime) timestamp;
  }

  /** Whether every engine has timestamps for the start of a day and of the next. */
  static boolean isOrdinary(LocalDate day) {
    return day.getYear() > 0 && day.getYear() < LAST_YEAR;
  }

  /**
   * Whether the instants of a day are one range, with all earlier dates before it and all later
   * ones after it. That is not so where clocks are put back across midnight.
   */
  static boolean isUnbroken(LocalDate day, ZoneId zone) {
    Instant end = day.plusDays(2).atStartOfDay(zone).toInstant();
    ZoneOffsetTransition change =
        zone.getRules().nextTransition(day.minusDays(1).atStartOfDay(zone).toInstant());
    while (change != null && !change.getInstant().isAfter(end)) {
      if (change
          .getDateTimeAfter()
          .toLocalDate()
          .isBefore(change.getDateTimeBefore().toLocalDate())) {
        return false;
      }
      change = zone.getRules().nextTransition(change.getInstant());
    }
    return true;
  }

  static Literal startOf(LocalDate day, DataType timestamp, ZoneId zone) {
    return new Literal(
        timestamp.is(TypeKind.TIMESTAMP) ? day.atStartOfDay(zone).toInstant() : day.atStartOfDay(),
        timestamp);
  }
}
