package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;

import dev.fixpoint.type.DataType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** Maps values to numbers, so that one kind of arithmetic serves the estimates of all types. */
final class Positions {
  private static final double SECONDS_PER_DAY = 86_400;

  private Positions() {}

  /** Whether the positions of a type's values keep their order. Those of other types are hashes. */
  static boolean areOrdered(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, DATE, TIME, TIMESTAMP, TIMESTAMP_NTZ -> true;
      default -> type.isNumeric();
    };
  }

  /**
   * Always finite. Dates and timestamps count days, so that they can be compared with each other.
   */
  static double of(Object value) {
    if (value instanceof Number number) {
      double position = number.doubleValue();
      return Double.isNaN(position) ? 1e300 : max(-1e300, min(position + 0.0, 1e300));
    } else if (value instanceof LocalDate date) {
      return (double) date.toEpochDay();
    } else if (value instanceof LocalDateTime time) {
      return of(time.toInstant(ZoneOffset.UTC));
    } else if (value instanceof Instant time) {
      return (time.getEpochSecond() + time.getNano() / 1e9) / SECONDS_PER_DAY;
    } else if (value instanceof LocalTime time) {
      return (double) time.toNanoOfDay();
    } else if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    return value instanceof String ? value.hashCode() : 0;
  }
}
