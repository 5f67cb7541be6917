package dev.fixpoint.function;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DataType;
import dev.fixpoint.value.OutsideValues;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a function's Java code, so that whatever it throws becomes an error of the query. */
final class UserCode {
  private UserCode() {}

  static <T extends @Nullable Object> T call(String function, Supplier<T> code) {
    try {
      return code.get();
    } catch (SqlException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new SqlException("FAILED_EXECUTE_UDF", "`" + function + "` failed with " + e, e);
    }
  }

  static @Nullable Object result(String function, @Nullable Object value, DataType type) {
    try {
      return OutsideValues.value(value, type);
    } catch (IllegalArgumentException e) {
      throw new SqlException("FAILED_EXECUTE_UDF", "`" + function + "` gave " + e.getMessage());
    }
  }
}
