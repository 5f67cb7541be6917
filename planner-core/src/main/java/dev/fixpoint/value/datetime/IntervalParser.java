package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.IntervalType.Unit;
import org.jspecify.annotations.Nullable;

/**
 * Reads intervals as a cast from a string does. The text for an interval type is that type's
 * fields, as in {@code -1 02:03}, or a whole literal, as in {@code INTERVAL '-1 02:03' DAY TO
 * MINUTE}. Any other fails with INVALID_INTERVAL_FORMAT.
 */
public final class IntervalParser {
  private final String text;
  private final IntervalType type;
  private final Cursor cursor;

  private IntervalParser(String text, IntervalType type) {
    this.text = text;
    this.type = type;
    this.cursor = new Cursor(text);
  }

  public static int yearMonth(String text, IntervalType type) {
    return (int) parse(text, false, type);
  }

  public static long dayTime(String text, IntervalType type) {
    return parse(text, false, type);
  }

  /** Reads amounts with their units, as in {@code 1 year -2 days}; null for anything else. */
  public static @Nullable CalendarInterval calendar(String text) {
    UnitSum sum = UnitSum.parse(text);
    return sum == null ? null : sum.toCalendarInterval();
  }

  static long parse(String text, boolean negated, IntervalType type) {
    IntervalParser parser = new IntervalParser(text, type);
    try {
      long value = parser.read(negated);
      return type.start().isYearMonth() ? Math.toIntExact(value) : value;
    } catch (ArithmeticException e) {
      throw parser.outOfRange();
    }
  }

  private long read(boolean negated) {
    long value = cursor.accept("INTERVAL") ? readLiteral(negated) : readFields(negated);
    expect(cursor.atEnd());
    return value;
  }

  private long readLiteral(boolean negated) {
    expect(cursor.skipBlanks());
    boolean negative = negated != cursor.minus();
    expect(cursor.accept('\''));
    long value = readFields(negative);
    expect(cursor.accept('\''));
    expectWord(type.start().name());
    if (type.start() != type.end()) {
      expectWord("TO");
      expectWord(type.end().name());
    }
    return value;
  }

  private long readFields(boolean negated) {
    long sign = negated == cursor.minus() ? 1 : -1;
    long value = 0;
    for (Unit unit : Intervals.fields(type)) {
      value = Math.addExact(value, readField(unit, sign));
    }
    if (type.end() == Unit.SECOND && cursor.accept('.')) {
      expect(cursor.digitsAhead() > 0 && cursor.fractionFits());
      value = Math.addExact(value, sign * cursor.fraction() / Micros.NANOS);
    }
    return value;
  }

  private long readField(Unit unit, long sign) {
    boolean leading = unit == type.start();
    expect(leading || cursor.accept(Intervals.separatorBefore(unit)));
    int digits = cursor.digitsAhead();
    expect(digits > 0 && (leading || unit == Unit.MONTH || digits <= 2));
    long value = Math.multiplyExact(sign * cursor.exactNumber(), Intervals.size(unit));
    if (!leading && Intervals.remainder(value, unit) != value) {
      throw outOfRange();
    }
    return value;
  }

  private void expectWord(String word) {
    expect(cursor.skipBlanks() && cursor.accept(word));
  }

  private void expect(boolean met) {
    if (!met) {
      throw new SqlException(
          "INVALID_INTERVAL_FORMAT.UNMATCHED_FORMAT_STRING",
          "'" + text + "' does not have the form of an " + type);
    }
  }

  private SqlException outOfRange() {
    return new SqlException(
        "INVALID_INTERVAL_FORMAT.INTERVAL_PARSING",
        "a field of '" + text + "' is out of range for an " + type);
  }
}
