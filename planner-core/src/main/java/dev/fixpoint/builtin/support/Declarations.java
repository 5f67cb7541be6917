package dev.fixpoint.builtin.support;

import static dev.fixpoint.function.ScalarFunction.named;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.function.CallContext;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import io.vavr.collection.Array;
import java.util.List;

/** Shorthands for declaring functions. */
public final class Declarations {
  private Declarations() {}

  /** A function that is NULL exactly if an argument is, and never fails. */
  public static ScalarFunction total(String name, String... aliases) {
    return named(name, aliases).strict().total();
  }

  /** A built-in routine that may fail. If it propagates NULL, the evaluator never gets one. */
  public static Routine routine(String name, NullBehavior nulls, Evaluator evaluator) {
    return Evaluator.routine(RoutineId.builtin(name), nulls, evaluator);
  }

  /** The body of a {@code try_} form: NULL instead of errors of these classes, and no others. */
  public static Evaluator nullInsteadOf(Evaluator body, String... errorClasses) {
    List<String> swallowed = List.of(errorClasses);
    return values -> {
      try {
        return body.evaluate(values);
      } catch (SqlException e) {
        if (swallowed.contains(e.errorClass())) {
          return null;
        }
        throw e;
      }
    };
  }

  /** Binds a function to resolved arguments, with the usual coercion. */
  public static Expression call(SqlFunction function, Expression... arguments) {
    return function
        .asBuiltin()
        .bind(CallSite.of(function.name(), Array.of(arguments), CallContext.DEFAULT));
  }
}
