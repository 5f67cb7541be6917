package dev.fixpoint.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DataType;
import java.util.function.Supplier;

/** The value that something gave, or the class of the error that it raised. */
record Outcome(Object value, String errorClass) {
  /** Runs code, and checks its value against a type, and its failure against what it declares. */
  static Outcome checked(Supplier<Object> code, DataType type, boolean canFail) {
    try {
      Object value = code.get();
      if (!Representation.isValid(value, type)) {
        throw new AssertionError(value + " is no value of " + type);
      }
      return new Outcome(value, null);
    } catch (SqlException e) {
      requireClassified(e);
      // A limit stands in for running out of memory or time, which anything can.
      if (!canFail && !e.errorClass().equals("LIMIT_EXCEEDED")) {
        throw new AssertionError("declared never to fail, but: " + e.getMessage());
      }
      return new Outcome(null, e.errorClass());
    }
  }

  static void requireClassified(SqlException failure) {
    assertThat(failure.errorClass())
        .as(failure::getMessage)
        .isNotIn("INTERNAL_ERROR", "FAILED_EXECUTE_UDF");
  }

  boolean failed() {
    return errorClass != null;
  }

  /** Equal for outcomes that nothing can tell apart. */
  String text(DataType type) {
    return failed() ? errorClass : value == null ? "NULL" : "'" + Casts.text(value, type) + "'";
  }
}
