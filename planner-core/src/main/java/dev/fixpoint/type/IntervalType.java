package dev.fixpoint.type;

import java.util.Locale;

/** A year-month or a day-time interval, from its coarsest field to its finest. */
public final class IntervalType extends AtomicType {
  public static final IntervalType YEAR_TO_MONTH = new IntervalType(Unit.YEAR, Unit.MONTH);
  public static final IntervalType DAY_TO_SECOND = new IntervalType(Unit.DAY, Unit.SECOND);

  /** The fields of an interval, coarsest first. */
  public enum Unit {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND;

    public boolean isYearMonth() {
      return this == YEAR || this == MONTH;
    }
  }

  private final Unit start;
  private final Unit end;

  public IntervalType(Unit start, Unit end) {
    super(
        start.isYearMonth() ? TypeKind.YEAR_MONTH_INTERVAL : TypeKind.DAY_TIME_INTERVAL,
        ("interval " + start + (start == end ? "" : " to " + end)).toLowerCase(Locale.ROOT));
    if (start.compareTo(end) > 0 || start.isYearMonth() != end.isYearMonth()) {
      throw new IllegalArgumentException("there is no interval from " + start + " to " + end);
    }
    this.start = start;
    this.end = end;
  }

  public Unit start() {
    return start;
  }

  public Unit end() {
    return end;
  }
}
