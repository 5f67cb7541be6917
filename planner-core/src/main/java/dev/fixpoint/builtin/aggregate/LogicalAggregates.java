package dev.fixpoint.builtin.aggregate;

import static dev.fixpoint.cast.TypeFamily.INTEGRAL;
import static dev.fixpoint.expr.AggregateRoutine.Property.IDENTITY_ON_ONE_ROW;
import static dev.fixpoint.expr.AggregateRoutine.Property.IGNORES_DUPLICATES;
import static dev.fixpoint.expr.AggregateRoutine.Property.IGNORES_ORDER;
import static dev.fixpoint.expr.AggregateRoutine.Property.NEVER_FAILS;
import static dev.fixpoint.expr.AggregateRoutine.Property.NEVER_NULL;
import static dev.fixpoint.expr.AggregateRoutine.Property.NOT_NULL_ON_VALUES;
import static dev.fixpoint.expr.AggregateRoutine.Property.SKIPS_NULLS;
import static dev.fixpoint.function.AggregateFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BOOLEAN;

import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.ScalarFunction.ReturnType;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.value.number.Integers;
import io.vavr.collection.Array;
import java.util.function.LongBinaryOperator;

/** Aggregates of truth values and of bits. */
public final class LogicalAggregates {
  private LogicalAggregates() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        combining("bool_and", "every")
            .declaring(IGNORES_DUPLICATES)
            .reduction(BOOLEAN, Boolean::logicalAnd),
        combining("bool_or", "any", "some")
            .declaring(IGNORES_DUPLICATES)
            .reduction(BOOLEAN, Boolean::logicalOr),
        bitwise("bit_and", (a, b) -> a & b).declaring(IGNORES_DUPLICATES),
        bitwise("bit_or", (a, b) -> a | b).declaring(IGNORES_DUPLICATES),
        bitwise("bit_xor", (a, b) -> a ^ b),
        named("count_if")
            .declaring(SKIPS_NULLS, IGNORES_ORDER, NOT_NULL_ON_VALUES, NEVER_NULL, NEVER_FAILS)
            .overload(
                takes(BOOLEAN),
                BIGINT,
                call -> new AggregateFunctions.Counter(row -> Boolean.TRUE.equals(row[0]))));
  }

  private static AggregateFunction combining(String name, String... aliases) {
    return named(name, aliases)
        .declaring(
            SKIPS_NULLS, IGNORES_ORDER, NOT_NULL_ON_VALUES, IDENTITY_ON_ONE_ROW, NEVER_FAILS);
  }

  private static AggregateFunction bitwise(String name, LongBinaryOperator operator) {
    return combining(name)
        .overload(
            takes(INTEGRAL),
            ReturnType.OF_FIRST_ARGUMENT,
            call ->
                AggregateRoutine.reducing(
                    (Number a, Number b) ->
                        Integers.narrow(
                            operator.applyAsLong(a.longValue(), b.longValue()), call.type())));
  }
}
