package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import java.time.DateTimeException;
import java.util.function.Supplier;

/** The errors for a result that its type cannot hold. */
enum Overflow {
  DATE("ARITHMETIC_OVERFLOW", "a date"),
  TIME("DATETIME_OVERFLOW", "a time of day"),
  TIMESTAMP("DATETIME_OVERFLOW", "a timestamp"),
  INTERVAL("INTERVAL_ARITHMETIC_OVERFLOW", "an interval"),
  NUMBER("ARITHMETIC_OVERFLOW", "its type");

  private final String errorClass;
  private final String type;

  Overflow(String errorClass, String type) {
    this.errorClass = errorClass;
    this.type = type;
  }

  <T> T checked(Supplier<T> computation) {
    try {
      return computation.get();
    } catch (ArithmeticException | DateTimeException e) {
      throw error();
    }
  }

  SqlException error() {
    return new SqlException(errorClass, "the result is out of range for " + type);
  }
}
