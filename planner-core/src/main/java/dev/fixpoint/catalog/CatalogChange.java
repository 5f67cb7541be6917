package dev.fixpoint.catalog;

import io.vavr.control.Option;

/** What a session's command has done to the rows or the names of a table, as it was before. */
public sealed interface CatalogChange {
  Table table();

  /** It is gone, or a new, empty table has taken its place. */
  record Dropped(Table table) implements CatalogChange {}

  /** All its rows are gone, as after TRUNCATE. */
  record Emptied(Table table) implements CatalogChange {}

  /** It has got rows from outside the script, as from LOAD DATA. */
  record Loaded(Table table) implements CatalogChange {}

  /** ALTER TABLE … RENAME TO. */
  record Renamed(Table table, TableName newName) implements CatalogChange {}

  /** A whole column has another name, or with none, is gone. */
  record ColumnReplaced(Table table, TableColumn column, Option<String> newName)
      implements CatalogChange {}
}
