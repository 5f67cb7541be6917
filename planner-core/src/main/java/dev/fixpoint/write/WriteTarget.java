package dev.fixpoint.write;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.plan.Relation;
import io.vavr.collection.Array;
import java.util.Map;

/**
 * The table that a statement changes.
 *
 * @param table as its catalog describes it, with its handles and properties
 * @param addedColumns what WITH SCHEMA EVOLUTION appends to the table's columns; NULL in old rows
 * @param row one plan column for each of {@link #columns}, by which expressions read a target row
 * @param checks the table's CHECK constraints, and those that keep generated columns right
 * @param options the statement's {@code WITH (key = value)}
 */
public record WriteTarget(
    Table table,
    Array<TableColumn> addedColumns,
    Array<Column> row,
    Array<RowCheck> checks,
    Map<String, String> options) {
  /** A table with fresh columns for its row, and no checks or options. */
  public static WriteTarget of(Table table, ColumnIds ids) {
    return new WriteTarget(
        table, Array.empty(), Relation.of(table, ids).output(), Array.empty(), Map.of());
  }

  /** The table's columns after the write. */
  public Array<TableColumn> columns() {
    return table.columns().appendAll(addedColumns);
  }

  public WriteTarget withChecks(Array<RowCheck> others) {
    return new WriteTarget(table, addedColumns, row, others, options);
  }

  WriteTarget withRow(Array<Column> other) {
    return new WriteTarget(table, addedColumns, other, checks, options);
  }
}
