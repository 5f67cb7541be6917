package dev.fixpoint.type;

import java.util.Arrays;

/** A value of the type {@code interval}, whose parts cannot be converted into each other. */
public record CalendarInterval(int months, int days, long microseconds)
    implements Comparable<CalendarInterval> {
  /** An arbitrary but fixed order: SQL does not order these. */
  @Override
  public int compareTo(CalendarInterval other) {
    return Arrays.compare(
        new long[] {months, days, microseconds},
        new long[] {other.months, other.days, other.microseconds});
  }
}
