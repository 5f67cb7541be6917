package dev.fixpoint.cast;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DataType;

/** What a conversion raises for a value that it cannot convert. */
final class CastErrors {
  static final String OVERFLOW = "CAST_OVERFLOW";

  private CastErrors() {}

  static SqlException overflow(Object value, DataType from, DataType to) {
    return new SqlException(
        OVERFLOW,
        "the "
            + from
            + " "
            + ValueText.DEFAULT.of(value, from)
            + " does not fit in "
            + to
            + "; try_cast gives NULL instead");
  }

  static SqlException invalidInput(Object value, DataType to) {
    return new SqlException(
        "CAST_INVALID_INPUT",
        "'" + value + "' is not a valid " + to + "; try_cast gives NULL instead");
  }
}
