package dev.fixpoint.value.datetime;

import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.IntervalType.Unit;
import java.util.EnumSet;
import java.util.Set;

/** The fields of interval types. A value counts months or microseconds. */
public final class Intervals {
  public static final int MONTHS_PER_YEAR = 12;
  static final int DAYS_PER_WEEK = 7;

  private Intervals() {}

  /** The months or microseconds in one unit. */
  public static long size(Unit unit) {
    return switch (unit) {
      case YEAR -> MONTHS_PER_YEAR;
      case MONTH -> 1;
      case DAY -> Micros.PER_DAY;
      case HOUR -> Micros.PER_HOUR;
      case MINUTE -> Micros.PER_MINUTE;
      case SECOND -> Micros.PER_SECOND;
    };
  }

  /** What is left of a value without its fields that are coarser than the unit. */
  public static long remainder(long value, Unit unit) {
    return switch (unit) {
      case YEAR, DAY -> value;
      case MONTH -> value % MONTHS_PER_YEAR;
      case HOUR -> value % Micros.PER_DAY;
      case MINUTE -> value % Micros.PER_HOUR;
      case SECOND -> value % Micros.PER_MINUTE;
    };
  }

  /** Coarsest first. */
  public static Set<Unit> fields(IntervalType type) {
    return EnumSet.range(type.start(), type.end());
  }

  /** What stands before a field that is not the first, as in {@code 1-2} and {@code 1 02:03}. */
  static char separatorBefore(Unit unit) {
    return unit == Unit.MONTH ? '-' : unit == Unit.HOUR ? ' ' : ':';
  }

  static String qualifier(IntervalType type) {
    return type.start() == type.end() ? type.start().name() : type.start() + " TO " + type.end();
  }
}
