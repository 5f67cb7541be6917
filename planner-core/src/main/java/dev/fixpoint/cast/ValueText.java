package dev.fixpoint.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.settings.Settings;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.UserType;
import dev.fixpoint.type.Variant;
import dev.fixpoint.value.datetime.DateTimePrinter;
import dev.fixpoint.value.datetime.IntervalPrinter;
import dev.fixpoint.value.variant.VariantJson;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Values as {@code CAST(value AS STRING)} gives them. */
final class ValueText {
  static final ValueText DEFAULT = new ValueText(Settings.DEFAULT);

  private final Settings settings;

  ValueText(Settings settings) {
    this.settings = settings;
  }

  String of(Object value, DataType type) {
    if (DeepStack.isNeededFor(type.depth())) {
      return DeepStack.call(() -> of(value, type));
    }
    return switch (type.kind()) {
      case DECIMAL -> settings.isAnsi() ? ((BigDecimal) value).toPlainString() : value.toString();
      case BINARY -> new String((byte[]) value, UTF_8);
      case DATE -> DateTimePrinter.date((LocalDate) value);
      case TIME -> DateTimePrinter.time((LocalTime) value);
      case TIMESTAMP -> DateTimePrinter.timestamp((Instant) value, settings.zone());
      case TIMESTAMP_NTZ -> DateTimePrinter.timestampNtz((LocalDateTime) value);
      case YEAR_MONTH_INTERVAL -> IntervalPrinter.yearMonth((Integer) value, (IntervalType) type);
      case DAY_TIME_INTERVAL -> IntervalPrinter.dayTime((Long) value, (IntervalType) type);
      case CALENDAR_INTERVAL -> IntervalPrinter.calendar((CalendarInterval) value);
      case ARRAY -> array((List<?>) value, (ArrayType) type);
      case MAP -> map((MapValue) value, (MapType) type);
      case STRUCT -> struct((List<?>) value, (StructType) type);
      case VARIANT -> VariantConversions.text((Variant) value, settings);
      case USER -> ((UserType) type).text(value);
      default -> value.toString();
    };
  }

  private String array(List<?> elements, ArrayType type) {
    StringJoiner text = new StringJoiner(", ", "[", "]");
    for (Object element : elements) {
      text.add(nested(element, type.element()));
    }
    return text.toString();
  }

  private String map(MapValue map, MapType type) {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < map.size(); i++) {
      text.add(
          of(map.keys().get(i), type.keyType())
              + " -> "
              + nested(map.values().get(i), type.valueType()));
    }
    return text.toString();
  }

  private String struct(List<?> values, StructType type) {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < values.size(); i++) {
      text.add(nested(values.get(i), type.fields().get(i).type()));
    }
    return text.toString();
  }

  private String nested(@Nullable Object value, DataType type) {
    if (value instanceof Variant variant) {
      return VariantJson.toJson(variant, ZoneOffset.UTC).compact();
    }
    return value == null ? "null" : of(value, type);
  }
}
