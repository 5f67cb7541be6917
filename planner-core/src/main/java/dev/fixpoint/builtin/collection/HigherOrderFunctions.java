package dev.fixpoint.builtin.collection;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.ANY_ARRAY;
import static dev.fixpoint.cast.TypeFamily.ANY_MAP;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.LAMBDA;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.builtin.support.Operands;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Functions that apply a lambda to the elements of arrays or the entries of maps. */
public final class HigherOrderFunctions {
  private HigherOrderFunctions() {}

  public static Array<SqlFunction> functions() {
    Signature onArray = takes(ANY_ARRAY, LAMBDA);
    Signature onMap = takes(ANY_MAP, LAMBDA);
    return Array.of(
        named("transform")
            .overload(
                onArray,
                call -> {
                  Lambda change = onElementAndIndex(call);
                  return call(
                      call,
                      change,
                      new ArrayType(change.type()),
                      values ->
                          Elements.tabulate(values.list(0).size(), i -> applyToElement(values, i)));
                }),
        named("filter")
            .overload(
                onArray,
                call ->
                    call(
                        call,
                        giving(BOOLEAN, onElementAndIndex(call), call),
                        call.type(0),
                        values ->
                            Elements.select(
                                values.list(0),
                                i -> Boolean.TRUE.equals(applyToElement(values, i))))),
        named("exists").overload(onArray, call -> quantifier(call, true)),
        named("forall").overload(onArray, call -> quantifier(call, false)),
        named("aggregate", "reduce")
            .overload(takes(ANY_ARRAY, ANY, LAMBDA).optional(LAMBDA), HigherOrderFunctions::fold),
        named("zip_with").overload(takes(ANY_ARRAY, ANY_ARRAY, LAMBDA), HigherOrderFunctions::zip),
        named("array_sort")
            .strict()
            .total()
            .overload(
                takes(ANY_ARRAY),
                HigherOrderFunctions::sortableType,
                HigherOrderFunctions::sortNullsLast)
            .overload(onArray, HigherOrderFunctions::sortByComparator),
        named("map_filter")
            .overload(
                onMap,
                call ->
                    call(
                        call,
                        giving(BOOLEAN, onEntry(call), call),
                        call.type(0),
                        HigherOrderFunctions::filterEntries)),
        named("transform_keys").overload(onMap, HigherOrderFunctions::transformKeys),
        named("transform_values")
            .overload(
                onMap,
                call -> {
                  Lambda change = onEntry(call);
                  return call(
                      call,
                      change,
                      new MapType(mapType(call, 0).keyType(), change.type()),
                      values -> new MapValue(values.map(0).keys(), applyToEntries(values)));
                }),
        named("map_zip_with")
            .overload(takes(ANY_MAP, ANY_MAP, LAMBDA), HigherOrderFunctions::zipMaps));
  }

  /** A call whose last argument is the lambda, and which fails only where that does. */
  private static Expression call(CallSite call, Lambda lambda, DataType type, Evaluator body) {
    return new Call(
        routine(call, body).withCanFail(false),
        call.arguments().update(call.size() - 1, lambda),
        type);
  }

  private static Routine routine(CallSite call, Evaluator body) {
    return Declarations.routine(call.name(), NullBehavior.PROPAGATES, body);
  }

  private static Lambda onElementAndIndex(CallSite call) {
    DataType element = Elements.typeOf(call.type(0));
    return call.lambdaArity(1) == 2 ? call.lambda(1, element, INT) : call.lambda(1, element);
  }

  private static Lambda onEntry(CallSite call) {
    return call.lambda(1, mapType(call, 0).keyType(), mapType(call, 0).valueType());
  }

  private static MapType mapType(CallSite call, int index) {
    return (MapType) call.type(index);
  }

  /** The lambda must give the type, or a bare NULL. The names of fields may differ. */
  private static Lambda giving(DataType type, Lambda lambda, CallSite call) {
    if (!lambda.type().is(TypeKind.NULL)
        && !Coercion.ANSI.special().haveSameShape(type, lambda.type())) {
      throw call.mismatch("the lambda must give " + type + ", not " + lambda.type());
    }
    return new Lambda(lambda.parameters(), call.coercion().cast(lambda.body(), type));
  }

  private static @Nullable Object applyToElement(Arguments values, int index) {
    return values.invoke(1, values.list(0).get(index), index);
  }

  private static List<@Nullable Object> applyToEntries(Arguments values) {
    MapValue map = values.map(0);
    return Elements.tabulate(
        map.size(), i -> values.invoke(1, map.keys().get(i), map.values().get(i)));
  }

  /** The three-valued OR of the outcomes if true decides, and their AND if false does. */
  private static Expression quantifier(CallSite call, boolean deciding) {
    return call(
        call,
        giving(BOOLEAN, call.lambda(1, Elements.typeOf(call.type(0))), call),
        BOOLEAN,
        values -> {
          boolean unknown = false;
          for (int i = 0; i < values.list(0).size(); i++) {
            Object outcome = applyToElement(values, i);
            if (outcome instanceof Boolean truth && truth == deciding) {
              return deciding;
            }
            unknown |= outcome == null;
          }
          return unknown ? null : !deciding;
        });
  }

  private static Expression fold(CallSite call) {
    DataType state = call.type(1);
    Array<Expression> arguments =
        call.arguments()
            .update(2, giving(state, call.lambda(2, state, Elements.typeOf(call.type(0))), call));
    if (call.size() > 3) {
      arguments = arguments.update(3, call.lambda(3, state));
    }
    Evaluator fold =
        values -> {
          if (values.isNull(0)) {
            return null;
          }
          Object result = values.valueOrNull(1);
          for (Object element : values.list(0)) {
            result = values.invoke(2, result, element);
          }
          return values.size() > 3 ? values.invoke(3, result) : result;
        };
    return new Call(
        Declarations.routine("aggregate", NullBehavior.UNKNOWN, fold).withCanFail(false),
        arguments,
        arguments.last().type());
  }

  private static Expression zip(CallSite call) {
    Lambda combine = call.lambda(2, Elements.typeOf(call.type(0)), Elements.typeOf(call.type(1)));
    return call(
        call,
        combine,
        new ArrayType(combine.type()),
        values ->
            Elements.tabulate(
                Math.max(values.list(0).size(), values.list(1).size()),
                i ->
                    values.invoke(
                        2,
                        Elements.getOrNull(values.list(0), i),
                        Elements.getOrNull(values.list(1), i))));
  }

  private static DataType sortableType(CallSite call) {
    Operands.requireOrderable(call, call.type(0));
    return call.type(0);
  }

  private static Object sortNullsLast(Arguments values) {
    return values.list(0).stream()
        .sorted(Comparator.nullsLast(Elements.typeOf(values.type(0))::compare))
        .toList();
  }

  private static Expression sortByComparator(CallSite call) {
    DataType element = Elements.typeOf(call.type(0));
    Lambda comparator = call.lambda(1, element, element);
    if (!comparator.type().is(TypeKind.INT)) {
      throw call.mismatch("the comparator must give int, not " + comparator.type());
    }
    Evaluator sort =
        values ->
            values.list(0).stream()
                .sorted(
                    (left, right) -> {
                      if (values.invoke(1, left, right) instanceof Integer order) {
                        return order;
                      }
                      throw new SqlException(
                          "COMPARATOR_RETURNS_NULL", "the comparator of `array_sort` gave NULL");
                    })
                .toList();
    return new Call(routine(call, sort), call.arguments().update(1, comparator), call.type(0));
  }

  private static Object filterEntries(Arguments values) {
    List<@Nullable Object> outcomes = applyToEntries(values);
    IntPredicate isKept = i -> Boolean.TRUE.equals(outcomes.get(i));
    return new MapValue(
        Elements.select(values.map(0).keys(), isKept),
        Elements.select(values.map(0).values(), isKept));
  }

  private static Expression transformKeys(CallSite call) {
    Lambda change = onEntry(call);
    Evaluator rebuild =
        values ->
            new MapBuilder(values).putAll(applyToEntries(values), values.map(0).values()).build();
    return new Call(
        Variants.routine(call.name(), MapBuilder.variant(call), NullBehavior.PROPAGATES, rebuild),
        call.arguments().update(1, change),
        MapBuilder.type(change.type(), mapType(call, 0).valueType(), call));
  }

  private static Expression zipMaps(CallSite call) {
    Array<DataType> keys = Array.of(mapType(call, 0).keyType(), mapType(call, 1).keyType());
    // A key may become a string, but no string may become a key of another type.
    Coercion coercion = call.coercion();
    DataType key =
        Elements.required(
            coercion.special().followsHive()
                ? coercion.commonType(keys)
                : coercion.special().commonTypeKeepingStrings(keys),
            call);
    Operands.requireOrderable(call, key);

    Lambda combine =
        call.lambda(2, key, mapType(call, 0).valueType(), mapType(call, 1).valueType());
    Array<Expression> maps =
        call.arguments().take(2).map(map -> MapFunctions.withKeyType(call, map, key));
    return call(
        call.withArguments(maps.append(combine)),
        combine,
        new MapType(key, combine.type()),
        values -> {
          Map<Object, @Nullable Object[]> entries = new LinkedHashMap<>();
          for (int side = 0; side < 2; side++) {
            MapValue map = values.map(side);
            for (int i = 0; i < map.size(); i++) {
              Object each = map.keys().get(i);
              entries
                      .computeIfAbsent(
                          key.key(each), unused -> new @Nullable Object[] {each, null, null})[
                      side + 1] =
                  map.values().get(i);
            }
          }
          MapBuilder result = new MapBuilder(values);
          entries.values().forEach(entry -> result.put(entry[0], values.invoke(2, entry)));
          return result.build();
        });
  }
}
