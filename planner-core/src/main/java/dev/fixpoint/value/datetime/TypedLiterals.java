package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.IntervalType.Unit;
import dev.fixpoint.type.TimeType;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of literals such as {@code DATE '2024-02-29'} and {@code INTERVAL 3 DAYS}. */
public final class TypedLiterals {
  private TypedLiterals() {}

  public static TypedValue date(String text, ZoneId zone) {
    return read(DataTypes.DATE, text, DateTimeParser.date(text), zone);
  }

  public static TypedValue timestamp(String text, ZoneId zone) {
    return read(DataTypes.TIMESTAMP, text, DateTimeParser.timestamp(text, zone), zone);
  }

  public static TypedValue timestampNtz(String text, ZoneId zone) {
    return read(DataTypes.TIMESTAMP_NTZ, text, DateTimeParser.timestampNtz(text), zone);
  }

  /** Its precision is that of microseconds, or finer if the text has more digits. */
  public static TypedValue time(String text) {
    LocalTime time = DateTimeParser.time(text);
    if (time == null) {
      throw invalid("time", text);
    }
    int point = text.indexOf('.');
    Cursor fraction = new Cursor(point < 0 ? "" : text.substring(point + 1));
    if (!fraction.fractionFits()) {
      throw new SqlException(
          "INVALID_TIME_LITERAL_PRECISION", "'" + text + "' is finer than nanoseconds");
    }
    return new TypedValue(new TimeType(Math.max(Micros.DIGITS, fraction.digitsAhead())), time);
  }

  /** For {@code INTERVAL '1 day 2 hours'}. */
  public static TypedValue interval(String text) {
    UnitSum sum = UnitSum.parse(text);
    if (sum == null) {
      throw invalid("interval", text);
    }
    return sum.toTypedValue();
  }

  /** For {@code INTERVAL 1 DAY '-2' HOURS}. */
  public static TypedValue intervalOfUnits(List<String> amounts, List<String> units) {
    UnitSum sum = new UnitSum();
    for (int i = 0; i < amounts.size(); i++) {
      Cursor cursor = new Cursor(amounts.get(i) + ' ' + units.get(i));
      if (!sum.read(cursor) || !cursor.atEnd()) {
        throw new SqlException(
            "INVALID_INTERVAL_FORMAT",
            "an interval cannot hold '" + amounts.get(i) + "' of the unit " + units.get(i));
      }
    }
    return sum.toTypedValue();
  }

  /** For {@code INTERVAL -'1-2' YEAR TO MONTH}. */
  public static TypedValue intervalOfRange(String text, boolean negated, String from, String to) {
    Unit start = unit(from);
    Unit end = unit(to);
    if (start == null
        || end == null
        || start.compareTo(end) >= 0
        || start.isYearMonth() != end.isYearMonth()) {
      throw new SqlException(
          "INVALID_INTERVAL_FORMAT.UNSUPPORTED_FROM_TO_EXPRESSION",
          "there is no interval from " + from + " to " + to);
    }
    IntervalType type = new IntervalType(start, end);
    long value = IntervalParser.parse(text, negated, type);
    return start.isYearMonth() ? new TypedValue(type, (int) value) : new TypedValue(type, value);
  }

  private static @Nullable Unit unit(String name) {
    for (Unit unit : Unit.values()) {
      if (unit.name().equalsIgnoreCase(name)) {
        return unit;
      }
    }
    return null;
  }

  private static TypedValue read(DataType type, String text, @Nullable Object parsed, ZoneId zone) {
    Object value =
        parsed != null ? parsed : SpecialTimestamps.valueOf(text, type, Instant.now(), zone);
    if (value == null) {
      throw invalid(type.name(), text);
    }
    return new TypedValue(type, value);
  }

  private static SqlException invalid(String type, String text) {
    return new SqlException("INVALID_TYPED_LITERAL", "'" + text + "' is no valid " + type);
  }
}
