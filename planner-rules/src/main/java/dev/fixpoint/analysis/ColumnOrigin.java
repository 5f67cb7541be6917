package dev.fixpoint.analysis;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;

/** A column of a table. */
public record ColumnOrigin(Table table, TableColumn column) {
  /** {@code catalog.schema.table.column}. */
  @Override
  public String toString() {
    return table.name() + "." + column.name();
  }
}
