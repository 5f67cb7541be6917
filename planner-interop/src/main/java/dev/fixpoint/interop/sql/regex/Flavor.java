package dev.fixpoint.interop.sql.regex;

/** The kinds of regular expression that engines have. */
public enum Flavor {
  /** DuckDB's. It prefers the same match as Java, and cannot look ahead. */
  RE2,
  /** It prefers the longest match. */
  POSTGRES
}
