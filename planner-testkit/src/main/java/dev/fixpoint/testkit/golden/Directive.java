package dev.fixpoint.testkit.golden;

import java.util.Locale;

/** The first word of a case, which says what its expectation shows. */
public enum Directive {
  /** Nothing: the statements make tables and views for the cases that follow. */
  SETUP,
  PARSE,
  ANALYZE,
  OPTIMIZE,
  /** The optimized plan's rows, which the analyzed plan must give too. */
  ROWS,
  /** The diagnostics of a statement that cannot be parsed, analyzed or run. */
  ERROR;

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
