package dev.fixpoint.value.format;

import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.Variant;
import dev.fixpoint.value.json.Json;
import dev.fixpoint.value.variant.VariantJson;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads values as {@code from_json} does. */
public final class JsonDecoder {
  private static final List<String> NON_NUMERIC =
      List.of("NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF");

  /** A value, and whether all of it could be read. A struct keeps the fields that could. */
  private record Decoded(@Nullable Object value, boolean isComplete) {
    static final Decoded FAILED = new Decoded(null, false);

    /** Whether the array or map around it is lost with it. */
    boolean isLost() {
      return value == null && !isComplete;
    }
  }

  private final DataType schema;
  private final Set<Json.Liberty> liberties;
  private final FieldText fields;
  private final BadRecords badRecords;

  public JsonDecoder(DataType schema, FormatOptions options) {
    this.schema = schema;
    liberties = options.jsonLiberties();
    fields = new FieldText(options);
    badRecords = new BadRecords(schema, options);
  }

  public @Nullable Object read(String text) {
    if (text.isBlank()) {
      return null;
    }
    Json json = Json.parse(text, liberties);
    if (json instanceof Json.Members
        && schema instanceof ArrayType array
        && array.element().is(TypeKind.STRUCT)) {
      json = new Json.Elements(List.of(json));
    }
    Decoded decoded =
        json == null || (json == Json.Word.NULL && !schema.is(TypeKind.VARIANT))
            ? Decoded.FAILED
            : decode(json, schema);
    if (decoded.isLost() && schema instanceof StructType struct) {
      return badRecords.handle(text, Collections.nCopies(struct.fields().size(), null));
    }
    return decoded.isComplete() ? decoded.value() : badRecords.handle(text, decoded.value());
  }

  private Decoded decode(Json json, DataType type) {
    if (type.is(TypeKind.VARIANT)) {
      Variant variant = VariantJson.of(json);
      return new Decoded(variant, variant != null);
    }
    if (json == Json.Word.NULL) {
      return new Decoded(null, true);
    }
    if (json instanceof Json.Elements elements && type instanceof ArrayType array) {
      return all(elements.values(), array.element());
    }
    if (json instanceof Json.Members object && type instanceof MapType map) {
      return map(object, map);
    }
    if (json instanceof Json.Members object && type instanceof StructType struct) {
      return struct(object, struct);
    }
    Object value = scalar(json, type);
    return new Decoded(value, value != null);
  }

  private Decoded all(Iterable<Json> elements, DataType type) {
    List<@Nullable Object> values = new ArrayList<>();
    boolean complete = true;
    for (Json element : elements) {
      Decoded decoded = decode(element, type);
      if (decoded.isLost()) {
        return Decoded.FAILED;
      }
      values.add(decoded.value());
      complete &= decoded.isComplete();
    }
    return new Decoded(values, complete);
  }

  private Decoded map(Json.Members object, MapType type) {
    Map<Object, Json> entries = new LinkedHashMap<>();
    object.members().forEach(member -> entries.put(member.name(), member.value()));
    Decoded values = all(entries.values(), type.valueType());
    return values.value() instanceof List<?> list
        ? new Decoded(
            new MapValue(List.copyOf(entries.keySet()), new ArrayList<>(list)), values.isComplete())
        : values;
  }

  private Decoded struct(Json.Members object, StructType type) {
    List<@Nullable Object> values =
        new ArrayList<>(Collections.nCopies(type.fields().size(), null));
    boolean complete = true;
    for (Json.Member member : object.members()) {
      int position = type.fields().lastIndexWhere(field -> field.name().equals(member.name()));
      if (position >= 0) {
        Decoded decoded = decode(member.value(), type.fields().get(position).type());
        values.set(position, decoded.value());
        complete &= decoded.isComplete();
      }
    }
    return new Decoded(values, complete);
  }

  private @Nullable Object scalar(Json json, DataType type) {
    if (type.is(TypeKind.STRING)) {
      return json.unquoted();
    }
    if (json instanceof Json.Numeral number) {
      return number(number, type);
    }
    if (json instanceof Json.Text text) {
      return quoted(text.value(), type);
    }
    return (json instanceof Json.Word && type.is(TypeKind.BOOLEAN)) ? json == Json.Word.TRUE : null;
  }

  private static @Nullable Object number(Json.Numeral number, DataType type) {
    if (type.is(TypeKind.TIMESTAMP) && number.isIntegral()) {
      return FieldText.convert(
          new BigDecimal(number.digits()), DataTypes.decimal(DecimalType.MAX_PRECISION, 0), type);
    }
    return type.isNumeric() ? FieldText.convert(number.digits(), STRING, type) : null;
  }

  private @Nullable Object quoted(String text, DataType type) {
    if (type.is(TypeKind.BINARY)) {
      try {
        return Base64.getDecoder().decode(text);
      } catch (IllegalArgumentException malformed) {
        return null;
      }
    }
    boolean needsNoQuotes =
        type.isIntegral()
            || type.is(TypeKind.BOOLEAN)
            || (type.isFloatingPoint() && !NON_NUMERIC.contains(text));
    return needsNoQuotes ? null : fields.read(text, type);
  }
}
