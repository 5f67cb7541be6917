package dev.fixpoint.builtin.conversion;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.function.TableFunction;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.TypePattern;
import dev.fixpoint.value.format.FormatOptions;
import dev.fixpoint.value.format.JsonDecoder;
import dev.fixpoint.value.format.JsonEncoder;
import dev.fixpoint.value.format.JsonSchemas;
import dev.fixpoint.value.json.Json;
import dev.fixpoint.value.json.JsonPath;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Functions that read and write JSON text. */
public final class JsonFunctions {
  private static final TypePattern TEXT = TypeFamily.exactly(STRING);
  private static final TypePattern ONLY_TEXT = TypeFamily.of("string", STRING);
  private static final TypePattern NESTED =
      TypeFamily.ofKinds(
          "struct, array, map or variant",
          TypeKind.VARIANT,
          TypeKind.STRUCT,
          TypeKind.ARRAY,
          TypeKind.MAP,
          TypeKind.NULL);

  private JsonFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        named("get_json_object")
            .propagatesNull()
            .total()
            .overload(TEXT, TEXT, STRING, JsonFunctions::select),
        named("json_array_length")
            .propagatesNull()
            .total()
            .overload(
                TEXT,
                INT,
                (String text) ->
                    Json.parse(text) instanceof Json.Elements array ? array.values().size() : null),
        named("json_object_keys")
            .propagatesNull()
            .total()
            .overload(
                TEXT,
                DataTypes.array(STRING),
                (String text) ->
                    Json.parse(text) instanceof Json.Members object
                        ? object.members().stream().map(Json.Member::name).toList()
                        : null),
        named("from_json").overload(takes(TEXT, ANY).optional(ANY), JsonFunctions::fromJson),
        named("to_json").overload(takes(NESTED).optional(ANY), JsonFunctions::toJson),
        named("schema_of_json").overload(takes(TEXT).optional(ANY), JsonFunctions::schemaOfJson),
        TableFunction.named("json_tuple")
            .total()
            .acceptingNull()
            .overload(
                takes(ONLY_TEXT, ONLY_TEXT).variadic(ONLY_TEXT),
                call ->
                    new StructType(
                        Array.tabulate(call.size() - 1, i -> new StructField("c" + i, STRING))),
                values -> List.of(tuple(values)).iterator()));
  }

  /** The members that the arguments after the first name; of several with one name, the last. */
  private static List<@Nullable Object> tuple(Arguments values) {
    Map<String, String> members = new HashMap<>();
    if (!values.isNull(0) && Json.parse(values.string(0)) instanceof Json.Members object) {
      for (Json.Member member : object.members()) {
        if (member.value() != Json.Word.NULL) {
          members.put(member.name(), member.value().unquoted());
        }
      }
    }
    return Elements.tabulate(
        values.size() - 1, i -> values.isNull(i + 1) ? null : members.get(values.string(i + 1)));
  }

  private static @Nullable String select(String text, String pathText) {
    Json document = Json.parse(text);
    JsonPath path = JsonPath.parse(pathText);
    return document == null || path == null ? null : path.select(document);
  }

  private static Expression fromJson(CallSite call) {
    DataType schema = FormatArguments.schema(call);
    FormatOptions options = FormatArguments.options(call, 2);
    if (!NESTED.matches(schema) || !hasOnlyStringKeys(schema)) {
      throw call.mismatch(
          "the schema must be a struct, an array or a map, and keys must be strings");
    }
    JsonDecoder decoder = new JsonDecoder(schema, options);
    return FormatArguments.bound(call, schema, values -> decoder.read(values.string(0)));
  }

  private static boolean hasOnlyStringKeys(DataType type) {
    if (type instanceof MapType map) {
      return map.keyType().is(TypeKind.STRING) && hasOnlyStringKeys(map.valueType());
    }
    if (type instanceof StructType struct) {
      return struct.fields().forAll(field -> hasOnlyStringKeys(field.type()));
    }
    return !(type instanceof ArrayType array) || hasOnlyStringKeys(array.element());
  }

  private static Expression toJson(CallSite call) {
    JsonEncoder encoder = new JsonEncoder(FormatArguments.options(call, 1));
    return FormatArguments.bound(
        call, STRING, values -> encoder.write(values.value(0), values.type(0)));
  }

  private static Expression schemaOfJson(CallSite call) {
    FormatOptions options = FormatArguments.options(call, 1);
    return Literal.of(JsonSchemas.infer((String) call.nonNullConstant(0), options));
  }
}
