package dev.fixpoint.builtin.collection;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.ANY_ARRAY;
import static dev.fixpoint.cast.TypeFamily.ANY_MAP;
import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.Extractions;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapType;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds arrays, structs and maps from their parts, and takes single parts out again. */
public final class ConstructorFunctions {
  private ConstructorFunctions() {}

  public static Array<SqlFunction> functions() {
    Signature anything = takes().variadic(ANY);
    return Array.of(
        named("array")
            .overload(
                anything,
                call -> {
                  Array<Expression> elements = call.unifiedArguments();
                  return Expressions.array(typeOf(elements), elements);
                }),
        named("struct")
            .overload(
                anything,
                call ->
                    Expressions.struct(
                        Array.tabulate(call.size(), call::fieldName), call.arguments())),
        named("named_struct").overload(anything, ConstructorFunctions::namedStruct),
        named("map").overload(anything, ConstructorFunctions::map),
        named("size", "cardinality")
            .overload(takes(oneOf(Elements.ARRAY, ANY_MAP)), ConstructorFunctions::size),
        Declarations.total("array_size").overload(Elements.ARRAY, INT, Elements::sizeOf),
        named("get")
            .propagatesNull()
            .total()
            .overload(
                takes(ANY_ARRAY, INT),
                call -> Elements.typeOf(call.type(0)),
                values -> Elements.getOrNull(values.list(0), values.intValue(1))),
        elementAt("element_at", true),
        elementAt("try_element_at", false));
  }

  /** The 0-based position for an index that counts from 1, or from the end if it is negative. */
  static long positionOf(int index, int size) {
    if (index == 0) {
      throw new SqlException(
          "INVALID_INDEX_OF_ZERO", "the first element has the index 1, and the last -1");
    }
    return index > 0 ? index - 1L : (long) size + index;
  }

  /** With ANSI mode off, the size of NULL is -1. */
  private static Expression size(CallSite call) {
    Settings variant =
        call.settings().variant(!call.settings().has(Switch.SIZE_OF_NULL_IS_NULL), false);
    NullBehavior nulls =
        variant.isAnsi() ? NullBehavior.IFF_NULL_ARGUMENT : NullBehavior.NEVER_NULL;
    Evaluator size = values -> values.isNull(0) ? -1 : Elements.sizeOf(values.value(0));
    return new Call(
        Variants.routine("size", variant, nulls, size).withCanFail(false), call.arguments(), INT);
  }

  private static Expression namedStruct(CallSite call) {
    Array<String> names =
        Array.tabulate(
            pairCount(call),
            i -> {
              if (call.nonNullConstant(2 * i) instanceof String name) {
                return name;
              }
              throw call.mismatch("the name of a field must be a string");
            });
    return Expressions.struct(names, everyOther(call, 1));
  }

  private static Expression map(CallSite call) {
    Array<Expression> keys = call.coercion().unify(everyOther(call, 0), "the keys of a map");
    Array<Expression> values = call.coercion().unify(everyOther(call, 1), "the values of a map");
    Evaluator build =
        entries -> {
          MapBuilder map = new MapBuilder(entries);
          for (int i = 0; i < entries.size(); i += 2) {
            map.put(entries.valueOrNull(i), entries.valueOrNull(i + 1));
          }
          return map.build();
        };
    Routine routine =
        Variants.routine("map", MapBuilder.variant(call), NullBehavior.NEVER_NULL, build);
    return new Call(
        routine.id().isVariant() ? routine : routine.withOperator(Operator.MAKE_MAP),
        Array.tabulate(call.size(), i -> (i % 2 == 0 ? keys : values).get(i / 2)),
        MapBuilder.type(typeOf(keys), typeOf(values), call));
  }

  private static SqlFunction elementAt(String name, boolean failsOutside) {
    return named(name)
        .propagatesNull()
        .dependingOn(call -> call.settings().variant(failsOutside, false))
        .overload(
            takes(ANY_ARRAY, ArrayElementFunctions.INDEX),
            call -> Elements.typeOf(call.type(0)),
            values -> {
              List<@Nullable Object> elements = values.list(0);
              long position = positionOf(values.intValue(1), elements.size());
              if (failsOutside
                  && values.settings().isAnsi()
                  && (position < 0 || position >= elements.size())) {
                throw new SqlException(
                    "INVALID_ARRAY_INDEX_IN_ELEMENT_AT",
                    "no index "
                        + values.intValue(1)
                        + " in an array of "
                        + elements.size()
                        + "; try_element_at gives NULL instead");
              }
              return Elements.getOrNull(elements, position);
            })
        .overload(
            takes(ANY_MAP, ANY),
            call -> {
              MapType map = (MapType) call.type(0);
              DataType key =
                  Elements.required(
                      call.coercion().special().tightestCommonType(map.keyType(), call.type(1)),
                      call);
              return Extractions.extract(
                  MapFunctions.withKeyType(call, call.argument(0), key),
                  call.coercion().cast(call.argument(1), key),
                  call.coercion());
            });
  }

  private static Array<Expression> everyOther(CallSite call, int first) {
    return Array.tabulate(pairCount(call), i -> call.argument(2 * i + first));
  }

  private static int pairCount(CallSite call) {
    if (call.size() % 2 != 0) {
      throw new SqlException(
          "WRONG_NUM_ARGS", "cannot call " + call + ": the arguments must come in pairs");
    }
    return call.size() / 2;
  }

  private static DataType typeOf(Array<Expression> unified) {
    return unified.isEmpty() ? DataTypes.NULL : unified.head().type();
  }
}
