package dev.fixpoint.builtin;

import static dev.fixpoint.function.ScalarFunction.named;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction;
import java.util.List;

/** Shorthands for declaring functions. */
final class Declarations {
  private Declarations() {}

  /** A function that is NULL exactly if an argument is, and never fails. */
  static ScalarFunction total(String name, String... aliases) {
    return named(name, aliases).strict().total();
  }

  /** The body of a {@code try_} form: NULL instead of errors of these classes, and no others. */
  static Evaluator nullInsteadOf(Evaluator body, String... errorClasses) {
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
}
