package dev.fixpoint.interop.json;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.UserType;
import dev.fixpoint.type.Variant;
import dev.fixpoint.value.OutsideValues;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A literal's value. A number that a double could not hold exactly is a string. */
final class JsonLiterals {
  private JsonLiterals() {}

  static @Nullable Object write(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN, TINYINT, SMALLINT, INT, YEAR_MONTH_INTERVAL, STRING -> value;
      case BINARY -> HexFormat.of().formatHex((byte[]) value);
      case CALENDAR_INTERVAL -> {
        CalendarInterval interval = (CalendarInterval) value;
        yield List.of(interval.months(), interval.days(), Long.toString(interval.microseconds()));
      }
      case ARRAY, STRUCT -> each((List<?>) value, type, JsonLiterals::write);
      case MAP -> {
        MapValue map = (MapValue) value;
        yield write(List.of(map.keys(), map.values()), keysAndValues((MapType) type));
      }
      case VARIANT -> writeVariant((Variant) value);
      case USER -> writeUserValue(value, (UserType) type);
      default -> value.toString();
    };
  }

  static Literal read(@Nullable Object json, DataType type, PlanReading reading) {
    return new Literal(OutsideValues.value(value(json, type, reading), type), type);
  }

  @SuppressWarnings("unchecked") // OutsideValues checks the keys.
  private static @Nullable Object value(@Nullable Object json, DataType type, PlanReading reading) {
    if (json == null) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN, INT, YEAR_MONTH_INTERVAL, STRING -> json;
      case TINYINT -> Byte.valueOf(json.toString());
      case SMALLINT -> Short.valueOf(json.toString());
      case BIGINT, DAY_TIME_INTERVAL -> Long.valueOf((String) json);
      case FLOAT -> Float.valueOf((String) json);
      case DOUBLE -> Double.valueOf((String) json);
      case DECIMAL -> decimal((String) json, (DecimalType) type);
      case BINARY -> HexFormat.of().parseHex((String) json);
      case DATE -> LocalDate.parse((String) json);
      case TIME -> LocalTime.parse((String) json);
      case TIMESTAMP -> Instant.parse((String) json);
      case TIMESTAMP_NTZ -> LocalDateTime.parse((String) json);
      case CALENDAR_INTERVAL -> {
        List<?> parts = (List<?>) json;
        yield new CalendarInterval(
            (Integer) parts.get(0), (Integer) parts.get(1), Long.parseLong((String) parts.get(2)));
      }
      case ARRAY, STRUCT ->
          each((List<?>) json, type, (part, partType) -> value(part, partType, reading));
      case MAP -> {
        List<?> parts =
            each(
                (List<?>) json,
                keysAndValues((MapType) type),
                (part, partType) -> value(part, partType, reading));
        yield new MapValue((List<Object>) parts.get(0), (List<@Nullable Object>) parts.get(1));
      }
      case VARIANT -> readVariant((Map<?, ?>) json, reading);
      case USER -> Casts.cast(Literal.of((String) json), type).constantValue();
      default -> throw new IllegalArgumentException("the type " + type + " has no values");
    };
  }

  private static BigDecimal decimal(String text, DecimalType type) {
    BigDecimal value = text.length() > 2 * DecimalType.MAX_PRECISION ? null : new BigDecimal(text);
    if (value == null || value.scale() != type.scale()) {
      throw new IllegalArgumentException("no value of the type " + type);
    }
    return value;
  }

  private static StructType keysAndValues(MapType map) {
    return DataTypes.struct(
        new StructField("keys", new ArrayType(map.keyType())),
        new StructField("values", new ArrayType(map.valueType())));
  }

  private static List<@Nullable Object> each(
      List<?> parts,
      DataType whole,
      BiFunction<@Nullable Object, DataType, @Nullable Object> convert) {
    List<@Nullable Object> converted = new ArrayList<>();
    for (Object part : parts) {
      DataType type =
          whole instanceof StructType struct
              ? struct.fields().get(converted.size()).type()
              : ((ArrayType) whole).element();
      converted.add(convert.apply(part, type));
    }
    return converted;
  }

  private static Object writeVariant(Variant variant) {
    if (variant.isArray()) {
      return Map.of("array", variant.elements().stream().map(JsonLiterals::writeVariant).toList());
    }
    Map<String, @Nullable Object> json = new TreeMap<>();
    if (variant.isObject()) {
      variant.fields().forEach((key, value) -> json.put(key, writeVariant(value)));
      return Map.of("object", json);
    }
    json.put(variant.type().name(), write(variant.scalar(), variant.type()));
    return json;
  }

  private static Variant readVariant(Map<?, ?> json, PlanReading reading) {
    Map.Entry<?, ?> only = Array.ofAll(json.entrySet()).single();
    Object held = only.getValue();
    if (only.getKey().equals("array")) {
      return Variant.array(
          ((List<?>) held).stream().map(each -> readVariant((Map<?, ?>) each, reading)).toList());
    } else if (only.getKey().equals("object")) {
      Map<String, Variant> fields = new HashMap<>();
      ((Map<?, ?>) held)
          .forEach((key, each) -> fields.put((String) key, readVariant((Map<?, ?>) each, reading)));
      return Variant.object(fields);
    }
    DataType type = reading.parseType((String) only.getKey());
    Object scalar = read(held, type, reading).value();
    return scalar == null ? Variant.NULL : Variant.of(scalar, type);
  }

  private static String writeUserValue(Object value, UserType type) {
    String text = type.text(value);
    if (!Casts.canCast(DataTypes.STRING, type)
        || !Objects.deepEquals(value, Casts.tryCast(Literal.of(text), type).constantValue())) {
      throw SqlException.unsupported(
          "JSON for a value of the type " + type + ", whose text does not cast back to it,");
    }
    return text;
  }
}
