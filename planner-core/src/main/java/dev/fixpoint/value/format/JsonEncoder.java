package dev.fixpoint.value.format;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.Variant;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.json.Json;
import dev.fixpoint.value.variant.VariantJson;
import io.vavr.collection.Array;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes values as {@code to_json} does. */
public final class JsonEncoder {
  private final FieldText fields;
  private final ZoneId zone;
  private final boolean pretty;
  private final boolean omitNulls;
  private final boolean sortKeys;

  public JsonEncoder(FormatOptions options) {
    fields = new FieldText(options);
    zone = options.zone();
    pretty = options.flag("pretty", false);
    sortKeys = options.flag("sortKeys", false);
    omitNulls = options.omitsNullFields();
  }

  public String write(Object value, DataType type) {
    Json json = encode(value, type);
    return pretty ? json.pretty() : json.compact();
  }

  private Json encode(@Nullable Object value, DataType type) {
    if (value == null) {
      return Json.Word.NULL;
    }
    if (value instanceof Number number
        && type.isNumeric()
        && Double.isFinite(number.doubleValue())) {
      return new Json.Verbatim(number.toString());
    }
    return switch (type.kind()) {
      case BOOLEAN -> (Boolean) value ? Json.Word.TRUE : Json.Word.FALSE;
      case BINARY -> new Json.Text(Base64.getEncoder().encodeToString((byte[]) value));
      case ARRAY ->
          new Json.Elements(
              ((List<?>) value)
                  .stream().map(element -> encode(element, ((ArrayType) type).element())).toList());
      case MAP -> map((MapValue) value, (MapType) type);
      case STRUCT -> struct((List<?>) value, (StructType) type);
      case VARIANT -> new Json.Verbatim(VariantJson.toJson((Variant) value, zone).compact());
      default -> new Json.Text(fields.write(value, type));
    };
  }

  private Json map(MapValue map, MapType type) {
    List<Json.Member> members = new ArrayList<>();
    for (int i = 0; i < map.size(); i++) {
      members.add(
          new Json.Member(
              name(map.keys().get(i), type.keyType()),
              encode(map.values().get(i), type.valueType())));
    }
    return object(members);
  }

  private Json struct(List<?> values, StructType type) {
    List<Json.Member> members = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      StructField field = type.fields().get(i);
      if (values.get(i) != null || !omitNulls) {
        members.add(new Json.Member(field.name(), encode(values.get(i), field.type())));
      }
    }
    return object(members);
  }

  private Json object(List<Json.Member> members) {
    if (sortKeys) {
      members.sort(Comparator.comparing(Json.Member::name));
    }
    return new Json.Members(members);
  }

  /** A map's key as a member's name. Like Spark, it shows a date as days and a struct as a list. */
  private static String name(@Nullable Object key, DataType type) {
    if (key instanceof List<?> parts) {
      IntFunction<DataType> typeAt =
          i ->
              type instanceof StructType struct
                  ? struct.fields().get(i).type()
                  : ((ArrayType) type).element();
      return Array.tabulate(parts.size(), i -> name(parts.get(i), typeAt.apply(i)))
          .mkString("[", ",", "]");
    }
    if (key instanceof LocalDate date) {
      return Long.toString(date.toEpochDay());
    }
    if (key instanceof Instant timestamp) {
      return Long.toString(Micros.of(timestamp));
    }
    return key == null || key instanceof Number ? String.valueOf(key) : Casts.text(key, type);
  }
}
