package dev.fixpoint.value.datetime;

import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.value.number.Arithmetic;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.function.BinaryOperator;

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

  /** Unless it is checked, as it is in ANSI mode, each part wraps. */
  public static CalendarInterval add(
      CalendarInterval left, CalendarInterval right, boolean isChecked) {
    return combine(Arithmetic.ADD, left, right, isChecked);
  }

  public static CalendarInterval subtract(
      CalendarInterval left, CalendarInterval right, boolean isChecked) {
    return combine(Arithmetic.SUBTRACT, left, right, isChecked);
  }

  private static CalendarInterval combine(
      Arithmetic operation, CalendarInterval left, CalendarInterval right, boolean isChecked) {
    BinaryOperator<Number> onParts =
        (first, second) -> {
          DataType type = first instanceof Long ? DataTypes.BIGINT : DataTypes.INT;
          return isChecked
              ? operation.apply(first, second, type)
              : Objects.requireNonNull(operation.applyLeniently(first, second, type));
        };
    return new CalendarInterval(
        onParts.apply(left.months(), right.months()).intValue(),
        onParts.apply(left.days(), right.days()).intValue(),
        onParts.apply(left.microseconds(), right.microseconds()).longValue());
  }

  public static CalendarInterval negate(CalendarInterval interval, boolean isChecked) {
    return subtract(new CalendarInterval(0, 0, 0), interval, isChecked);
  }

  public static CalendarInterval multiply(
      CalendarInterval interval, double factor, boolean isChecked) {
    return fromFractions(
        interval.months() * factor,
        interval.days() * factor,
        interval.microseconds() * factor,
        isChecked);
  }

  public static CalendarInterval divide(
      CalendarInterval interval, double divisor, boolean isChecked) {
    IntervalMath.requireDivisor(divisor);
    return fromFractions(
        interval.months() / divisor,
        interval.days() / divisor,
        interval.microseconds() / divisor,
        isChecked);
  }

  /** A fraction of a month is dropped; one of a day becomes microseconds. */
  private static CalendarInterval fromFractions(
      double months, double days, double micros, boolean isChecked) {
    if (!isChecked) {
      return new CalendarInterval(
          (int) months, (int) days, Math.round(micros + Micros.PER_DAY * (days - (int) days)));
    }
    return Overflow.NUMBER.checked(
        () ->
            new CalendarInterval(
                Math.toIntExact((long) months),
                Math.toIntExact((long) days),
                Math.round(micros + Micros.PER_DAY * (days - (long) days))));
  }
}
