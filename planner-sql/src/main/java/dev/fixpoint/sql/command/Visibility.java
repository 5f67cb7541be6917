package dev.fixpoint.sql.command;

/** Where a table, a view or a function is kept. */
public enum Visibility {
  STORED,
  TEMPORARY,
  GLOBAL_TEMPORARY
}
