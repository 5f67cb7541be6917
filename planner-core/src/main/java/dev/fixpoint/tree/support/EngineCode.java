package dev.fixpoint.tree.support;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls an engine's rule, catalog or hook, so that its exception is an error that names it. */
public final class EngineCode {
  private EngineCode() {}

  /**
   * The code's result, which must not be null. A {@link SqlException} passes as it is.
   *
   * @param who such as "the catalog `lake`"
   */
  public static <T> T call(String errorClass, Supplier<String> who, Supplier<@Nullable T> code) {
    T result;
    try {
      result = code.get();
    } catch (RuntimeException e) {
      throw failure(errorClass, who.get(), e);
    }
    if (result == null) {
      throw new SqlException(errorClass, who.get() + " gave null");
    }
    return result;
  }

  /** Code that fails because its thread is interrupted counts as cancelled. */
  public static SqlException failure(String errorClass, String who, RuntimeException cause) {
    if (cause instanceof SqlException classified) {
      return classified;
    }
    Deadline.NONE.check();
    return new SqlException(errorClass, who + " failed with " + cause, cause);
  }
}
