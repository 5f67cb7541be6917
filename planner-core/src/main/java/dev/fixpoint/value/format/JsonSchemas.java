package dev.fixpoint.value.format;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.json.Json;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Infers the type of a JSON value, as {@code schema_of_json} does. */
public final class JsonSchemas {
  private final FormatOptions options;

  private JsonSchemas(FormatOptions options) {
    this.options = options;
  }

  /** The type, written as DDL. */
  public static String infer(String text, FormatOptions options) {
    Json json = text.isBlank() ? Json.Word.NULL : Json.parse(text, options.jsonLiberties());
    if (json == null) {
      throw new SqlException("MALFORMED_RECORD_IN_PARSING", text + " is not JSON");
    }
    DataType type = new JsonSchemas(options).typeOf(json);
    DataType settled = settle(type);
    DataType empty =
        type.is(TypeKind.ARRAY) ? DataTypes.array(DataTypes.struct()) : DataTypes.struct();
    return Ddl.of(settled == null ? empty : settled);
  }

  private DataType typeOf(Json json) {
    if (json instanceof Json.Members object) {
      return struct(
          Array.ofAll(object.members())
              .map(member -> new StructField(member.name(), typeOf(member.value()))));
    }
    if (json instanceof Json.Elements array) {
      return new ArrayType(
          array.values().stream().map(this::typeOf).reduce(DataTypes.NULL, JsonSchemas::merge));
    }
    if (json == Json.Word.NULL || json.equals(new Json.Text(""))) {
      return DataTypes.NULL;
    }
    if (json instanceof Json.Text || options.flag("primitivesAsString", false)) {
      return STRING;
    }
    return json instanceof Json.Numeral number ? numberType(number) : BOOLEAN;
  }

  private DataType numberType(Json.Numeral number) {
    if (FieldText.convert(number.digits(), STRING, BIGINT) != null) {
      return BIGINT;
    }
    return number.isIntegral() || options.flag("prefersDecimal", false)
        ? Ddl.decimalOrDouble(number.digits())
        : DOUBLE;
  }

  private static DataType merge(DataType left, DataType right) {
    if (left instanceof StructType first && right instanceof StructType second) {
      return struct(first.fields().appendAll(second.fields()));
    }
    if (left instanceof ArrayType first && right instanceof ArrayType second) {
      return new ArrayType(merge(first.element(), second.element()));
    }
    return Coercion.ANSI.special().commonTypeKeepingStrings(List.of(left, right)).getOrElse(STRING);
  }

  private static StructType struct(Array<StructField> fields) {
    Map<String, DataType> byName = new TreeMap<>();
    fields.forEach(field -> byName.merge(field.name(), field.type(), JsonSchemas::merge));
    return new StructType(
        Array.ofAll(byName.entrySet())
            .map(entry -> new StructField(entry.getKey(), entry.getValue())));
  }

  /** Takes what was always null for a string, and drops empty structs; null if nothing is left. */
  private static @Nullable DataType settle(DataType type) {
    if (type instanceof ArrayType array) {
      DataType element = settle(array.element());
      return element == null ? null : new ArrayType(element);
    }
    if (type instanceof StructType struct) {
      Array<StructField> kept =
          struct
              .fields()
              .flatMap(
                  field ->
                      Option.of(settle(field.type()))
                          .map(settled -> new StructField(field.name(), settled)));
      return kept.isEmpty() ? null : new StructType(kept);
    }
    return type.is(TypeKind.NULL) ? STRING : type;
  }
}
