package dev.fixpoint.value.datetime;

import dev.fixpoint.type.CalendarInterval;
import java.math.BigDecimal;

/** Arithmetic on calendar intervals, whose months, days and microseconds are kept apart. */
public final class CalendarIntervals {
  private CalendarIntervals() {}

  public static CalendarInterval of(
      int years, int months, int weeks, int days, int hours, int minutes, BigDecimal seconds) {
    return Overflow.NUMBER.checked(
        () ->
            new CalendarInterval(
                Math.addExact(Math.multiplyExact(years, Intervals.MONTHS_PER_YEAR), months),
                Math.addExact(Math.multiplyExact(weeks, Intervals.DAYS_PER_WEEK), days),
                IntervalMath.timeOfDay(hours, minutes, seconds)));
  }

  public static CalendarInterval add(CalendarInterval left, CalendarInterval right) {
    return Overflow.NUMBER.checked(
        () ->
            new CalendarInterval(
                Math.addExact(left.months(), right.months()),
                Math.addExact(left.days(), right.days()),
                Math.addExact(left.microseconds(), right.microseconds())));
  }

  public static CalendarInterval subtract(CalendarInterval left, CalendarInterval right) {
    return Overflow.NUMBER.checked(
        () ->
            new CalendarInterval(
                Math.subtractExact(left.months(), right.months()),
                Math.subtractExact(left.days(), right.days()),
                Math.subtractExact(left.microseconds(), right.microseconds())));
  }

  public static CalendarInterval negate(CalendarInterval interval) {
    return subtract(new CalendarInterval(0, 0, 0), interval);
  }

  public static CalendarInterval multiply(CalendarInterval interval, double factor) {
    return fromFractions(
        interval.months() * factor, interval.days() * factor, interval.microseconds() * factor);
  }

  public static CalendarInterval divide(CalendarInterval interval, double divisor) {
    IntervalMath.requireDivisor(divisor);
    return fromFractions(
        interval.months() / divisor, interval.days() / divisor, interval.microseconds() / divisor);
  }

  /** A fraction of a month is dropped; one of a day becomes microseconds. */
  private static CalendarInterval fromFractions(double months, double days, double micros) {
    return Overflow.NUMBER.checked(
        () ->
            new CalendarInterval(
                Math.toIntExact((long) months),
                Math.toIntExact((long) days),
                Math.round(micros + Micros.PER_DAY * (days - (long) days))));
  }
}
