package dev.fixpoint.sql.command;

/** What CREATE does if the name is taken. */
public enum IfExists {
  FAIL,
  IGNORE,
  REPLACE,

  /** REPLACE TABLE, which fails if the name is not taken. */
  REPLACE_ONLY
}
