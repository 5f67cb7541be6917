package dev.fixpoint.value.datetime;

import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.IntervalType.Unit;
import java.math.BigDecimal;
import java.util.StringJoiner;

/** Writes intervals as a cast to a string does. */
public final class IntervalPrinter {
  private IntervalPrinter() {}

  public static String yearMonth(int months, IntervalType type) {
    return literal(months, type);
  }

  public static String dayTime(long micros, IntervalType type) {
    return literal(micros, type);
  }

  public static String calendar(CalendarInterval interval) {
    StringJoiner text = new StringJoiner(" ").setEmptyValue("0 seconds");
    long micros = interval.microseconds();
    add(text, interval.months() / Intervals.MONTHS_PER_YEAR, "years");
    add(text, interval.months() % Intervals.MONTHS_PER_YEAR, "months");
    add(text, interval.days(), "days");
    add(text, micros / Micros.PER_HOUR, "hours");
    add(text, micros % Micros.PER_HOUR / Micros.PER_MINUTE, "minutes");
    if (micros % Micros.PER_MINUTE != 0) {
      BigDecimal seconds = Micros.toSeconds(micros % Micros.PER_MINUTE);
      text.add(seconds.stripTrailingZeros().toPlainString()).add("seconds");
    }
    return text.toString();
  }

  private static void add(StringJoiner text, long amount, String unit) {
    if (amount != 0) {
      text.add(Long.toString(amount)).add(unit);
    }
  }

  private static String literal(long value, IntervalType type) {
    StringBuilder text = new StringBuilder(value < 0 ? "INTERVAL '-" : "INTERVAL '");
    long rest = value;
    for (Unit unit : Intervals.fields(type)) {
      if (unit != type.start()) {
        text.append(Intervals.separatorBefore(unit));
      }
      long amount = Math.abs(rest / Intervals.size(unit));
      rest %= Intervals.size(unit);
      if (unit.compareTo(Unit.DAY) > 0) {
        DateTimePrinter.appendTwoDigits(text, amount);
      } else {
        text.append(amount);
      }
    }
    if (type.end() == Unit.SECOND) {
      DateTimePrinter.appendFraction(text, Math.abs(rest) * Micros.NANOS);
    }
    return text.append("' ").append(Intervals.qualifier(type)).toString();
  }
}
