package dev.fixpoint.builtin.collection;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.ANY_MAP;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.STRING;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.text.Regex;
import io.vavr.collection.Array;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that build maps from other collections, and take them apart. */
public final class MapFunctions {
  private static final TypeFamily MAP =
      ANY_MAP.casting(new MapType(DataTypes.NULL, DataTypes.NULL), TypeKind.NULL);
  private static final TypeFamily ENTRIES =
      TypeFamily.of(
          "array of structs with two fields",
          type ->
              type instanceof ArrayType array
                  && array.element() instanceof StructType entry
                  && entry.fields().size() == 2);

  private MapFunctions() {}

  public static Array<SqlFunction> functions() {
    TypeFamily string = exactly(STRING);
    return Array.of(
        total("map_keys")
            .overload(
                takes(MAP),
                call -> new ArrayType(mapType(call).keyType()),
                values -> values.map(0).keys()),
        total("map_values")
            .overload(
                takes(MAP),
                call -> new ArrayType(mapType(call).valueType()),
                values -> values.map(0).values()),
        total("map_entries")
            .overload(
                takes(MAP),
                call -> new ArrayType(entryType(mapType(call))),
                values -> entries(values.map(0))),
        named("map_contains_key").overload(takes(ANY_MAP, ANY), MapFunctions::containsKey),
        named("map_from_arrays")
            .dependingOn(MapBuilder::variant)
            .strict()
            .overload(
                takes(Elements.ARRAY, Elements.ARRAY),
                call ->
                    MapBuilder.type(
                        Elements.typeOf(call.type(0)), Elements.typeOf(call.type(1)), call),
                MapFunctions::fromArrays),
        named("map_from_entries")
            .dependingOn(MapBuilder::variant)
            .propagatesNull()
            .overload(
                takes(ENTRIES),
                call -> {
                  Array<StructField> fields = ((StructType) Elements.typeOf(call.type(0))).fields();
                  return MapBuilder.type(fields.get(0).type(), fields.get(1).type(), call);
                },
                MapFunctions::fromEntries),
        named("map_concat").overload(takes().variadic(ANY_MAP), MapFunctions::concatenation),
        named("str_to_map")
            .dependingOn(MapBuilder::variant)
            .strict()
            .overload(
                takes(string).optional(string, Literal.of(",")).optional(string, Literal.of(":")),
                new MapType(STRING, STRING),
                MapFunctions::fromText));
  }

  static StructType entryType(MapType map) {
    return DataTypes.struct(
        new StructField("key", map.keyType()), new StructField("value", map.valueType()));
  }

  static Expression withKeyType(CallSite call, Expression map, DataType keyType) {
    return call.coercion().cast(map, new MapType(keyType, ((MapType) map.type()).valueType()));
  }

  private static MapType mapType(CallSite call) {
    return (MapType) call.type(0);
  }

  private static Object entries(MapValue map) {
    return Elements.tabulate(
        map.size(), i -> Arrays.asList(map.keys().get(i), map.values().get(i)));
  }

  private static Expression containsKey(CallSite call) {
    DataType key = ArrayElementFunctions.searchType(call, mapType(call).keyType());
    Evaluator contains =
        values -> Elements.indexOf(values.map(0).keys(), values.value(1), key) >= 0;
    return new Call(
        Declarations.routine(call.name(), NullBehavior.IFF_NULL_ARGUMENT, contains)
            .withCanFail(false),
        Array.of(
            withKeyType(call, call.argument(0), key), call.coercion().cast(call.argument(1), key)),
        BOOLEAN);
  }

  private static Object fromArrays(Arguments values) {
    if (values.list(0).size() != values.list(1).size()) {
      throw new SqlException("INVALID_PARAMETER_VALUE", "a map needs as many values as keys");
    }
    return new MapBuilder(values).putAll(values.list(0), values.list(1)).build();
  }

  private static @Nullable Object fromEntries(Arguments values) {
    if (Elements.hasNull(values.list(0))) {
      return null;
    }
    MapBuilder map = new MapBuilder(values);
    for (Object entry : values.list(0)) {
      List<?> pair = (List<?>) requireNonNull(entry);
      map.put(pair.get(0), pair.get(1));
    }
    return map.build();
  }

  private static Expression concatenation(CallSite call) {
    Array<Expression> maps = call.unifiedArguments();
    Evaluator concatenate =
        values -> {
          MapBuilder map = new MapBuilder(values);
          for (int i = 0; i < values.size(); i++) {
            map.putAll(values.map(i).keys(), values.map(i).values());
          }
          return map.build();
        };
    return new Call(
        Variants.routine(
            call.name(), MapBuilder.variant(call), NullBehavior.IFF_NULL_ARGUMENT, concatenate),
        maps,
        maps.isEmpty() ? new MapType(STRING, STRING) : maps.head().type());
  }

  private static Object fromText(Arguments values) {
    MapBuilder map = new MapBuilder(values);
    Regex betweenKeyAndValue = new Regex(values.string(2));
    for (String entry : new Regex(values.string(1)).split(values.string(0), -1)) {
      List<String> parts = betweenKeyAndValue.split(entry, 2);
      map.put(parts.get(0), Elements.getOrNull(parts, 1));
    }
    return map.build();
  }
}
