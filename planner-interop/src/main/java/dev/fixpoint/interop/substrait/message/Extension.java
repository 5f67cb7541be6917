package dev.fixpoint.interop.substrait.message;

import java.util.Locale;

/** The standard extensions that plans draw their functions from. */
public enum Extension {
  AGGREGATE_APPROX,
  AGGREGATE_GENERIC,
  ARITHMETIC,
  ARITHMETIC_DECIMAL,
  BOOLEAN,
  COMPARISON,
  DATETIME,
  LIST,
  LOGARITHMIC,
  ROUNDING,
  ROUNDING_DECIMAL,
  STRING;

  public Declared function(String name) {
    return Declared.in("extension:io.substrait:functions_" + name().toLowerCase(Locale.ROOT), name);
  }
}
