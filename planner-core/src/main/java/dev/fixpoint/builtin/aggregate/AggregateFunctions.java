package dev.fixpoint.builtin.aggregate;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.ORDERABLE;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.expr.AggregateRoutine.Property.COUNTS_ROWS;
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
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;

import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.AggregateRoutine.Accumulator;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.ScalarFunction.Binder;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The everyday aggregates: those that count, add up, or choose among the values. */
public final class AggregateFunctions {
  /** What holds for a function of the bag of values that are not NULL. */
  static final Array<Property> OF_VALUES = Array.of(SKIPS_NULLS, IGNORES_ORDER, NOT_NULL_ON_VALUES);

  /** What holds for one that counts some of the rows. */
  static final Array<Property> COUNTING = OF_VALUES.appendAll(Array.of(NEVER_NULL, NEVER_FAILS));

  private static final Array<Property> COUNT = COUNTING.append(COUNTS_ROWS);
  private static final Array<Property> CHOOSING = Array.of(IDENTITY_ON_ONE_ROW, NEVER_FAILS);
  private static final Array<Property> EXTREME =
      CHOOSING.appendAll(Array.of(SKIPS_NULLS, NOT_NULL_ON_VALUES, IGNORES_DUPLICATES));

  private AggregateFunctions() {}

  public static Array<SqlFunction> functions() {

    return Array.of(
        named("count").overload(takes(ANY).variadic(ANY), call -> count(call.arguments())),
        summing(call -> Sum.total(call, false), "sum"),
        summing(call -> Sum.total(call, true), "try_sum"),
        summing(call -> Sum.average(call, 0, false), "avg", "mean"),
        summing(call -> Sum.average(call, 0, true), "try_avg"),
        named("min").overload(takes(ORDERABLE), call -> extreme(call, -1)),
        named("max").overload(takes(ORDERABLE), call -> extreme(call, 1)),
        positional(true, "first", "first_value"),
        positional(false, "last", "last_value"),
        positional(true, "any_value"));
  }

  static AggregateCall count(Array<Expression> arguments) {
    return AggregateFunction.call(
        RoutineId.builtin("count"), arguments, BIGINT, call -> new Counter(row -> true), COUNT);
  }

  /**
   * The first arguments of a call, then the literal TRUE if it ignores NULLs: by its clause, or
   * else by the one argument that follows those.
   */
  static Array<Expression> withIgnoreNulls(CallSite call, int arguments) {
    boolean byArgument = call.size() > arguments && (Boolean) call.nonNullConstant(arguments);
    Array<Expression> kept = call.arguments().take(arguments);
    // Read as a constant, the flag makes the call follow a rule that replaces it.
    CallSite flagged = call.withArguments(kept.append(Literal.TRUE));
    boolean ignores = call.modifiers().ignoreNulls().getOrElse(byArgument);
    return ignores && (Boolean) flagged.nonNullConstant(arguments) ? flagged.arguments() : kept;
  }

  /** A timestamp counts as its seconds since 1970. */
  private static SqlFunction summing(Binder binder, String name, String... aliases) {
    return named(name, aliases)
        .overload(takes(Sum.OPERAND), binder)
        .overload(
            takes(TypeFamily.of("timestamp", TIMESTAMP)),
            call ->
                binder.bind(
                    call.withArguments(Array.of(call.coercion().cast(call.argument(0), DOUBLE)))));
  }

  private static Expression extreme(CallSite call, int sign) {
    DataType type = call.type(0);
    return AggregateFunction.call(
        RoutineId.builtin(call.name()),
        call.arguments(),
        type,
        bound ->
            AggregateRoutine.reducing(
                (best, value) -> Integer.signum(type.compare(value, best)) == sign ? value : best),
        // Of 0.0 and -0.0, the first is kept.
        type.equalMeansIdentical() ? EXTREME.append(IGNORES_ORDER) : EXTREME);
  }

  private static SqlFunction positional(boolean first, String name, String... aliases) {
    Binder binder =
        call -> {
          Array<Expression> arguments = withIgnoreNulls(call, 1);
          Array<Property> properties = first ? CHOOSING.append(IGNORES_DUPLICATES) : CHOOSING;
          return AggregateFunction.call(
              RoutineId.builtin(name),
              arguments,
              call.type(0),
              bound -> new Positional(first),
              arguments.size() == 1
                  ? properties
                  : properties.appendAll(Array.of(SKIPS_NULLS, NOT_NULL_ON_VALUES)));
        };
    return named(name, aliases)
        .takingNullTreatment()
        .overload(takes(ANY).optional(exactly(BOOLEAN)), binder);
  }

  /** Counts the rows that pass a test. */
  static final class Counter implements Accumulator {
    private final Predicate<@Nullable Object[]> counts;
    private long count;

    Counter(Predicate<@Nullable Object[]> counts) {
      this.counts = counts;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      count += counts.test(arguments) ? 1 : 0;
    }

    @Override
    public Object result() {
      return count;
    }
  }

  private static final class Positional implements Accumulator {
    private final boolean keepsFirst;
    private boolean isSettled;
    private @Nullable Object value;

    Positional(boolean keepsFirst) {
      this.keepsFirst = keepsFirst;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      if (!isSettled) {
        value = arguments[0];
        isSettled = keepsFirst;
      }
    }

    @Override
    public @Nullable Object result() {
      return value;
    }
  }
}
