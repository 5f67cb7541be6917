package dev.fixpoint.function;

import static dev.fixpoint.expr.AggregateRoutine.Property.SKIPS_NULLS;

import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.AggregateRoutine.Accumulator;
import dev.fixpoint.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps NULLs from an accumulator that skips them, and reports what its Java code throws. */
record GuardedAccumulator(AggregateRoutine routine, DataType type, Accumulator target)
    implements Accumulator {
  @Override
  public void add(@Nullable Object[] arguments) {
    if (routine.has(SKIPS_NULLS) && Arrays.asList(arguments).contains(null)) {
      return;
    }
    UserCode.call(
        routine.name(),
        () -> {
          target.add(arguments);
          return null;
        });
  }

  @Override
  public @Nullable Object result() {
    Object result = UserCode.call(routine.name(), target::result);
    return UserCode.result(routine.name(), result, type);
  }
}
