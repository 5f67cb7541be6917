package dev.fixpoint.expr;

import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.UserType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes a constant for EXPLAIN, in a form that shows its kind. */
final class LiteralText {
  private LiteralText() {}

  static void write(@Nullable Object value, DataType type, NodeWriter out) {
    if (value == null) {
      out.text("NULL");
    } else if (type instanceof ArrayType array) {
      writeAll("array", (List<?>) value, i -> array.element(), out);
    } else if (type instanceof StructType struct) {
      writeAll("struct", (List<?>) value, i -> struct.fields().get(i).type(), out);
    } else if (type instanceof MapType map) {
      writeAll(
          "map",
          keysAndValues((MapValue) value),
          i -> i % 2 == 0 ? map.keyType() : map.valueType(),
          out);
    } else {
      out.text(value instanceof String text && out.isForNames() ? text : atom(value, type));
    }
  }

  private static String atom(Object value, DataType type) {
    return switch (type.kind()) {
      case STRING -> quoted((String) value);
      case BINARY -> "X'" + HexFormat.of().withUpperCase().formatHex((byte[]) value) + "'";
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case DATE, TIME -> type.kind() + " '" + value + "'";
      case TIMESTAMP ->
          "TIMESTAMP " + timestamp(LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC));
      case TIMESTAMP_NTZ -> "TIMESTAMP_NTZ " + timestamp((LocalDateTime) value);
      case YEAR_MONTH_INTERVAL -> "INTERVAL '" + value + "' MONTH";
      case DAY_TIME_INTERVAL -> dayTimeInterval((Long) value);
      case CALENDAR_INTERVAL -> calendarInterval((CalendarInterval) value);
      case VARIANT -> "VARIANT " + quoted(value.toString());
      case USER -> type + " " + quoted(((UserType) type).text(value));
      default -> value.toString();
    };
  }

  private static String quoted(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  private static String timestamp(LocalDateTime time) {
    boolean omitsSeconds = time.getSecond() == 0 && time.getNano() == 0;
    return "'" + time.toLocalDate() + " " + time.toLocalTime() + (omitsSeconds ? ":00'" : "'");
  }

  private static String dayTimeInterval(long microseconds) {
    long microsecondsPerDay = 86_400_000_000L;
    return microseconds % microsecondsPerDay == 0
        ? "INTERVAL '" + microseconds / microsecondsPerDay + "' DAY"
        : "INTERVAL '" + seconds(microseconds) + "' SECOND";
  }

  private static String calendarInterval(CalendarInterval value) {
    return "INTERVAL '"
        + value.months()
        + " months "
        + value.days()
        + " days "
        + seconds(value.microseconds())
        + " seconds'";
  }

  private static String seconds(long microseconds) {
    return BigDecimal.valueOf(microseconds, 6).stripTrailingZeros().toPlainString();
  }

  private static List<?> keysAndValues(MapValue map) {
    List<@Nullable Object> alternating = new ArrayList<>();
    for (int i = 0; i < map.size(); i++) {
      alternating.add(map.keys().get(i));
      alternating.add(map.values().get(i));
    }
    return alternating;
  }

  private static void writeAll(
      String constructor, List<?> values, IntFunction<DataType> typeAt, NodeWriter out) {
    out.text(constructor).text("(");
    for (int i = 0; i < values.size(); i++) {
      write(values.get(i), typeAt.apply(i), out.text(i == 0 ? "" : ", "));
    }
    out.text(")");
  }
}
