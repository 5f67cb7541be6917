package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Timestamps as dates and times of day, in UTC as casts have them. */
final class Days {
  private static final int LAST_YEAR = 9999;

  private Days() {}

  static boolean isTimestamp(DataType type) {
    return type.is(TypeKind.TIMESTAMP) || type.is(TypeKind.TIMESTAMP_NTZ);
  }

  static LocalDateTime clockOf(Object timestamp) {
    return timestamp instanceof Instant instant
        ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
        : (LocalDateTime) timestamp;
  }

  /** Whether every engine has timestamps for the start of a day and of the next. */
  static boolean isOrdinary(LocalDate day) {
    return day.getYear() > 0 && day.getYear() < LAST_YEAR;
  }

  static Literal startOf(LocalDate day, DataType timestamp) {
    LocalDateTime start = day.atStartOfDay();
    return new Literal(
        timestamp.is(TypeKind.TIMESTAMP) ? start.toInstant(ZoneOffset.UTC) : start, timestamp);
  }
}
