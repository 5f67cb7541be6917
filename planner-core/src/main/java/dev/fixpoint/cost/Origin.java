package dev.fixpoint.cost;

import dev.fixpoint.catalog.TableColumn;

/**
 * The column of a table that an estimated column's values come from. Columns of one scan are
 * correlated, and have no more combinations than that scan has rows.
 *
 * @param scan tells apart the scans of one table
 * @param rows how many of the table's rows still take part
 */
record Origin(int scan, TableProfile table, TableColumn column, double rows) {
  Origin withRows(double remaining) {
    return new Origin(scan, table, column, remaining);
  }

  /** The same origin as seen through one use of a CTE. */
  Origin through(int use) {
    return new Origin(31 * scan + use + 1_000_003, table, column, rows);
  }
}
