package dev.fixpoint.expr;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an {@link AggregateCall} is bound to. Rules assume of it only what it declares. */
public final class AggregateRoutine {
  /** Takes the rows of one group or frame, and gives their result. */
  public interface Accumulator {
    /** Adds one row's argument values, NULLs included. */
    void add(@Nullable Object[] arguments);

    /** The result of the rows so far; more may be added afterwards. */
    @Nullable Object result();
  }

  /** What rules may assume. */
  public enum Property {
    /** A row in which some argument is NULL changes nothing. */
    SKIPS_NULLS,
    /** A row that equals an earlier one changes nothing. */
    IGNORES_DUPLICATES,
    /** The order of the rows does not matter, rounding apart. */
    IGNORES_ORDER,
    /** Of a single row, the result is that row's first argument. */
    IDENTITY_ON_ONE_ROW,
    /** The result is not NULL if some row had no NULL argument. */
    NOT_NULL_ON_VALUES,
    NEVER_NULL,
    NEVER_FAILS,
    /** Over a window, it takes neither an order nor a frame. */
    NEEDS_WHOLE_PARTITION,
    /** It is {@code count}: the number of rows without a NULL argument. */
    COUNTS_ROWS
  }

  private final RoutineId id;
  private final Function<AggregateCall, Accumulator> accumulators;
  private final Set<Property> properties = EnumSet.noneOf(Property.class);

  /** An engine's routine. */
  public AggregateRoutine(
      String name, Function<AggregateCall, Accumulator> accumulators, Property... properties) {
    this(RoutineId.user(name), accumulators, properties);
  }

  public AggregateRoutine(
      RoutineId id, Function<AggregateCall, Accumulator> accumulators, Property... properties) {
    this.id = id;
    this.accumulators = accumulators;
    Collections.addAll(this.properties, properties);
  }

  /** An accumulator that combines the first arguments that are not NULL; NULL if there are none. */
  public static <T> Accumulator reducing(BinaryOperator<T> combine) {
    return new Accumulator() {
      private @Nullable T result;

      @Override
      @SuppressWarnings("unchecked") // The function's signature vouches for the class.
      public void add(@Nullable Object[] arguments) {
        T value = (T) arguments[0];
        if (value != null) {
          result = result == null ? value : combine.apply(result, value);
        }
      }

      @Override
      public @Nullable Object result() {
        return result;
      }
    };
  }

  public RoutineId id() {
    return id;
  }

  /** For messages. To recognise a routine, use {@link #id}. */
  public String name() {
    return id.name();
  }

  public boolean has(Property property) {
    return properties.contains(property);
  }

  Accumulator newAccumulator(AggregateCall call) {
    return accumulators.apply(call);
  }
}
