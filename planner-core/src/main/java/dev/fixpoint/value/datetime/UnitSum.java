package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.IntervalType.Unit;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An interval that is written as amounts of units, as in {@code 1 week -2.5 seconds}. */
final class UnitSum {
  private final NavigableSet<Unit> fields = new TreeSet<>();
  private int months;
  private int days;
  private long micros;

  /** Null if the text is no such interval, or if it overflows. */
  static @Nullable UnitSum parse(String text) {
    Cursor cursor = new Cursor(text);
    UnitSum sum = new UnitSum();
    if (cursor.accept("INTERVAL") && !cursor.skipBlanks()) {
      return null;
    }
    do {
      if (!sum.read(cursor)) {
        return null;
      }
    } while (cursor.skipBlanks());
    return cursor.atEnd() ? sum : null;
  }

  /** Adds the amount and the unit at the cursor, and says whether they were there and fit. */
  boolean read(Cursor cursor) {
    long sign = cursor.minus() ? -1 : 1;
    cursor.skipBlanks();
    try {
      int digits = cursor.digitsAhead();
      long whole = sign * cursor.exactNumber();
      boolean fractional = cursor.accept('.');
      if (digits + cursor.digitsAhead() == 0 || !cursor.fractionFits()) {
        return false;
      }
      micros = Math.addExact(micros, sign * cursor.fraction() / Micros.NANOS);
      String unit = cursor.skipBlanks() ? singular(cursor.letters()) : "";
      return (!fractional || unit.equals("second")) && add(whole, unit);
    } catch (ArithmeticException e) {
      return false;
    }
  }

  private static String singular(String unit) {
    return unit.toLowerCase(Locale.ROOT)
        .substring(0, unit.length() - (unit.endsWith("s") || unit.endsWith("S") ? 1 : 0));
  }

  private boolean add(long amount, String unit) {
    switch (unit) {
      case "year" -> add(Unit.YEAR, amount, Intervals.MONTHS_PER_YEAR);
      case "month" -> add(Unit.MONTH, amount, 1);
      case "week" -> add(Unit.DAY, amount, Intervals.DAYS_PER_WEEK);
      case "day" -> add(Unit.DAY, amount, 1);
      case "hour" -> add(Unit.HOUR, amount, Micros.PER_HOUR);
      case "minute" -> add(Unit.MINUTE, amount, Micros.PER_MINUTE);
      case "second" -> add(Unit.SECOND, amount, Micros.PER_SECOND);
      case "millisecond" -> add(Unit.SECOND, amount, Micros.PER_MILLISECOND);
      case "microsecond" -> add(Unit.SECOND, amount, 1);
      default -> {
        return false;
      }
    }
    return true;
  }

  private void add(Unit field, long amount, long size) {
    long value = Math.multiplyExact(amount, size);
    fields.add(field);
    if (field.isYearMonth()) {
      months = Math.addExact(months, Math.toIntExact(value));
    } else if (field == Unit.DAY) {
      days = Math.addExact(days, Math.toIntExact(value));
    } else {
      micros = Math.addExact(micros, value);
    }
  }

  CalendarInterval toCalendarInterval() {
    return new CalendarInterval(months, days, micros);
  }

  /** A year-month or day-time interval, of the type that spans the units that were named. */
  TypedValue toTypedValue() {
    if (fields.first().isYearMonth() != fields.last().isYearMonth()) {
      throw new SqlException(
          "INVALID_INTERVAL_FORMAT.MIXED_UNITS",
          "an interval cannot have both years or months and finer units");
    }
    IntervalType type = new IntervalType(fields.first(), fields.last());
    if (type.start().isYearMonth()) {
      return new TypedValue(type, months);
    }
    try {
      return new TypedValue(type, Math.addExact(Math.multiplyExact(Micros.PER_DAY, days), micros));
    } catch (ArithmeticException e) {
      throw new SqlException("INTERVAL_ARITHMETIC_OVERFLOW", "the interval is too long");
    }
  }
}
