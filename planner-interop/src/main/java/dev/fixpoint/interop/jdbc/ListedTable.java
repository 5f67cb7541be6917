package dev.fixpoint.interop.jdbc;

import dev.fixpoint.catalog.TableName;
import org.jspecify.annotations.Nullable;

/** A row of {@code getTables}. Not every database has catalogs, or schemas. */
record ListedTable(@Nullable String catalog, @Nullable String schema, String name, String kind) {
  TableName tableName() {
    if (schema == null) {
      return catalog == null
          ? TableName.of(name)
          : new TableName(TableName.DEFAULT_CATALOG, catalog, name);
    }
    return new TableName(catalog == null ? TableName.DEFAULT_CATALOG : catalog, schema, name);
  }

  /** Drivers also list indexes, sequences and composite types. */
  boolean holdsRows() {
    return !kind.isEmpty()
        && !kind.contains("INDEX")
        && !kind.contains("SEQUENCE")
        && !kind.equals("TYPE");
  }

  /** Whether the database itself stores the rows, and so can check constraints on them. */
  boolean isStored() {
    return kind.matches("((BASE|PARTITIONED|TEMPORARY) )?TABLE|(LOCAL|GLOBAL) TEMPORARY");
  }
}
