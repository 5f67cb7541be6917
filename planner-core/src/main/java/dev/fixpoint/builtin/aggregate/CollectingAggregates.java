package dev.fixpoint.builtin.aggregate;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.NUMERIC;
import static dev.fixpoint.cast.TypeFamily.ORDERABLE;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.expr.AggregateRoutine.Property.IGNORES_DUPLICATES;
import static dev.fixpoint.expr.AggregateRoutine.Property.NEVER_FAILS;
import static dev.fixpoint.expr.AggregateRoutine.Property.NEVER_NULL;
import static dev.fixpoint.expr.AggregateRoutine.Property.NOT_NULL_ON_VALUES;
import static dev.fixpoint.expr.AggregateRoutine.Property.SKIPS_NULLS;
import static dev.fixpoint.function.AggregateFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.builtin.support.Sequences;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Aggregates that list the values, or rank them by another. */
public final class CollectingAggregates {
  private static final int MOST_RANKED = 100_000;
  private static final double LARGEST_RELATIVE_ERROR = 0.39;

  private CollectingAggregates() {}

  public static Array<SqlFunction> functions() {
    TypeFamily hashable =
        TypeFamily.of("any type without a map", type -> !type.contains(TypeKind.MAP));
    TypeFamily text = oneOf(STRING, BINARY);
    return Array.of(
        named("collect_list", "array_agg")
            .takingNullTreatment()
            .overload(
                takes(ANY),
                call ->
                    collect("collect_list", call, new ArrayType(call.type(0)), values -> values)),
        named("collect_set")
            .takingNullTreatment()
            .overload(
                takes(hashable),
                call ->
                    collect(
                        "collect_set",
                        call,
                        new ArrayType(call.type(0)),
                        values -> asSet(values, call.type(0)))),
        named("collect_union")
            .takingNullTreatment()
            .overload(takes(Elements.ARRAY), CollectingAggregates::union),
        named("listagg", "string_agg")
            .takingWithinGroup()
            .overload(
                takes(text).optional(oneOf(exactly(DataTypes.NULL), text), Literal.NULL),
                CollectingAggregates::concatenation),
        ranking("min_by", -1),
        ranking("max_by", 1),
        named("approx_count_distinct")
            .overload(takes(ANY).optional(NUMERIC), CollectingAggregates::distinctCount));
  }

  /** A call that respects NULLs has a name of its own, since it is another function. */
  private static Expression collect(
      String name, CallSite call, DataType type, UnaryOperator<List<@Nullable Object>> finish) {
    boolean keepsNulls = keepsNulls(call);
    Array<Property> properties = Array.of(NEVER_NULL, NOT_NULL_ON_VALUES, NEVER_FAILS);
    return AggregateFunction.call(
        RoutineId.builtin(keepsNulls ? name + "_with_nulls" : name),
        call.arguments(),
        type,
        Gathering.into(rows -> finish.apply(Gathering.column(rows, 0))),
        keepsNulls ? properties : properties.append(SKIPS_NULLS));
  }

  /** Sorted, so that the result does not depend on the plan that brought the rows. */
  private static List<@Nullable Object> asSet(List<@Nullable Object> values, DataType type) {
    List<@Nullable Object> set = Elements.distinct(values, type);
    set.sort(type::compareNullsFirst);
    return set;
  }

  private static boolean keepsNulls(CallSite call) {
    return call.modifiers().ignoreNulls().contains(false);
  }

  private static Expression union(CallSite call) {
    DataType element = Elements.typeOf(call.type(0));
    if (element.contains(TypeKind.MAP)) {
      throw call.mismatch("the elements must not hold a map");
    }
    boolean keepsNulls = keepsNulls(call);
    return collect(
        "collect_union",
        call,
        call.type(0),
        arrays -> {
          List<@Nullable Object> all = Elements.flatten(Elements.withoutNulls(arrays));
          return asSet(keepsNulls ? all : Elements.withoutNulls(all), element);
        });
  }

  private static Expression concatenation(CallSite call) {
    Object delimiter = call.constant(1);
    DataType type = call.type(0);
    if (!call.type(1).is(TypeKind.NULL) && !call.type(1).equals(type)) {
      throw call.mismatch("the values and the delimiter must both be strings, or both binary");
    }
    Array<SortOrder> order = call.modifiers().withinGroup();
    Expression value = call.argument(0);
    Expression written =
        value instanceof Cast cast
                && cast.mode() == Cast.Mode.IMPLICIT
                && hasOneText(cast.child().type())
            ? cast.child()
            : value;
    if (call.modifiers().isDistinct()
        && !order.forAll(key -> key.key().equals(value) || key.key().equals(written))) {
      throw new SqlException(
          "INVALID_WITHIN_GROUP_EXPRESSION",
          "with DISTINCT, `" + call.name() + "` can be ordered only by its argument");
    }
    Array<Property> properties = Array.of(SKIPS_NULLS, NOT_NULL_ON_VALUES, NEVER_FAILS);
    String separator = delimiter == null ? "" : Sequences.read(delimiter);
    return AggregateFunction.call(
            RoutineId.builtin("listagg"),
            Array.of(value, new Literal(Sequences.write(separator, type), type)),
            type,
            Gathering.nonEmptyInto(
                rows ->
                    Sequences.write(
                        String.join(
                            separator,
                            rows.stream()
                                .map(row -> Sequences.read(requireNonNull(row.get(0))))
                                .toList()),
                        type)),
            order.isEmpty() ? properties : properties.append(Property.NEEDS_WHOLE_PARTITION))
        .withOrderBy(order);
  }

  /** Whether values are equal just if their texts are, in any time zone. */
  private static boolean hasOneText(DataType type) {
    return type.equalMeansIdentical() && !type.is(TypeKind.TIMESTAMP);
  }

  /** Of rows that tie, a single result is the last one's, and a list has them in their order. */
  private static SqlFunction ranking(String name, int sign) {
    return named(name)
        .overload(
            takes(ANY, ORDERABLE),
            call ->
                ranked(
                    call,
                    call.type(0),
                    sign,
                    (rows, bestFirst) ->
                        rows.stream()
                            .reduce((best, row) -> bestFirst.compare(row, best) <= 0 ? row : best)
                            .orElseThrow()
                            .get(0)))
        .overload(
            takes(ANY, ORDERABLE, INT),
            call -> {
              int count = (Integer) call.nonNullConstant(2);
              if (count < 1 || count > MOST_RANKED) {
                throw call.mismatch("the number of values must be between 1 and " + MOST_RANKED);
              }
              return ranked(
                  call,
                  new ArrayType(call.type(0)),
                  sign,
                  (rows, bestFirst) ->
                      Gathering.column(rows.stream().sorted(bestFirst).limit(count).toList(), 0));
            });
  }

  private interface Choice {
    @Nullable Object of(
        List<List<@Nullable Object>> rows, Comparator<List<@Nullable Object>> bestFirst);
  }

  private static Expression ranked(CallSite call, DataType type, int sign, Choice choice) {
    DataType keyType = call.type(1);
    Comparator<List<@Nullable Object>> bestFirst =
        (a, b) -> sign * Integer.signum(keyType.compareNullsFirst(b.get(1), a.get(1)));
    Gathering.Summary summary =
        rows -> {
          List<List<@Nullable Object>> keyed =
              rows.stream().filter(row -> row.get(1) != null).toList();
          return keyed.isEmpty() ? null : choice.of(keyed, bestFirst);
        };
    return AggregateFunction.call(
        RoutineId.builtin(call.name()),
        call.arguments(),
        type,
        Gathering.into(summary),
        Array.of(NEVER_FAILS));
  }

  /** The exact count, which is within any allowed error. */
  private static Expression distinctCount(CallSite call) {
    if (call.size() > 1
        && ((Number) call.nonNullConstant(1)).doubleValue() > LARGEST_RELATIVE_ERROR) {
      throw new SqlException(
          "FAILED_FUNCTION_CALL", "the relative error must be at most " + LARGEST_RELATIVE_ERROR);
    }
    DataType type = call.type(0);
    return AggregateFunction.call(
        RoutineId.builtin(call.name()),
        call.arguments(),
        BIGINT,
        bound -> {
          Set<@Nullable Object> seen = new HashSet<>();
          return new AggregateFunctions.Counter(row -> seen.add(type.keyOrNull(row[0])));
        },
        AggregateFunctions.COUNTING.append(IGNORES_DUPLICATES));
  }
}
