package dev.fixpoint.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.value.datetime.DateTimeParser;
import dev.fixpoint.value.datetime.IntervalParser;
import dev.fixpoint.value.datetime.Times;
import dev.fixpoint.value.number.Decimals;
import dev.fixpoint.value.number.Integers;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Conversions from strings. */
final class TextConversions {
  private TextConversions() {}

  /** Null if no string is a value of the type. */
  static @Nullable Conversion to(DataType type, ZoneId zone) {
    return switch (type.kind()) {
      case BINARY -> new Conversion(value -> ((String) value).getBytes(UTF_8), false, true);
      case CALENDAR_INTERVAL ->
          new Conversion(value -> IntervalParser.calendar((String) value), false, false);
      case ARRAY, MAP, STRUCT, NULL, USER, UNSUPPORTED, ERROR -> null;
      default -> new Conversion(value -> parseOrFail((String) value, type, zone), true, false);
    };
  }

  private static Object parseOrFail(String text, DataType type, ZoneId zone) {
    Object value = parse(text, type, zone);
    if (value == null) {
      throw CastErrors.invalidInput(text, type);
    }
    return value;
  }

  private static @Nullable Object parse(String text, DataType type, ZoneId zone) {
    return switch (type.kind()) {
      case BOOLEAN -> TextParser.parseBoolean(text);
      case FLOAT -> TextParser.parseFloat(text);
      case DOUBLE -> TextParser.parseDouble(text);
      case DECIMAL -> decimal(text, (DecimalType) type);
      case DATE -> DateTimeParser.date(text);
      case TIME -> time(text, (TimeType) type);
      case TIMESTAMP -> DateTimeParser.timestamp(text, zone);
      case TIMESTAMP_NTZ -> DateTimeParser.timestampNtz(text);
      case YEAR_MONTH_INTERVAL -> IntervalParser.yearMonth(text, (IntervalType) type);
      case DAY_TIME_INTERVAL -> IntervalParser.dayTime(text, (IntervalType) type);

      default -> integer(text, type);
    };
  }

  private static @Nullable Number integer(String text, DataType type) {
    Long value = TextParser.parseLong(text);
    return value != null && Integers.fits(value, type) ? Integers.narrow(value, type) : null;
  }

  private static @Nullable BigDecimal decimal(String text, DecimalType type) {
    BigDecimal value = TextParser.parseDecimal(text);
    if (value == null) {
      return null;
    }
    if (value.signum() != 0
        && (long) value.precision() - value.scale() > DecimalType.MAX_PRECISION) {
      throw new SqlException(
          "NUMERIC_OUT_OF_SUPPORTED_RANGE", "'" + text + "' has more digits than any decimal");
    }
    return Decimals.fit(value, type);
  }

  private static @Nullable LocalTime time(String text, TimeType type) {
    LocalTime time = DateTimeParser.time(text);
    return time == null ? null : Times.truncate(time, type.precision());
  }
}
