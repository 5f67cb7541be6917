package dev.fixpoint.function;

import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import org.jspecify.annotations.Nullable;

/** Computes a function's value from the values of all its arguments. */
@FunctionalInterface
public interface Evaluator {
  /** The result, of the Java class that {@link dev.fixpoint.type.TypeKind} gives for its type. */
  @Nullable Object evaluate(Arguments arguments);

  /** An engine's routine that may fail. If it propagates NULL, the evaluator never gets one. */
  static Routine routine(String name, NullBehavior nulls, Evaluator evaluator) {
    return routine(RoutineId.user(name), nulls, evaluator);
  }

  static Routine routine(RoutineId id, NullBehavior nulls, Evaluator evaluator) {
    return Routine.of(id, new EagerImplementation(evaluator, nulls.propagatesNull()))
        .withNulls(nulls);
  }
}
