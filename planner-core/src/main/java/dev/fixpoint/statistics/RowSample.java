package dev.fixpoint.statistics;

import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of a table's rows, which show how its columns correlate.
 *
 * <p>A uniform sample rarely holds the few rows that other tables refer to most, although those
 * decide the size of a join. They can be added as <em>key rows</em>.
 */
public final class RowSample {
  private final Array<String> columns;
  private final Array<List<@Nullable Object>> rows;
  private final Option<String> keyColumn;
  private final Array<List<@Nullable Object>> keyRows;

  private RowSample(
      Array<String> columns,
      Array<List<@Nullable Object>> rows,
      Option<String> keyColumn,
      Array<List<@Nullable Object>> keyRows) {
    if (rows.appendAll(keyRows).exists(row -> row.size() != columns.size())) {
      throw new IllegalArgumentException("a sampled row needs one value for each column");
    }
    this.columns = columns;
    this.rows = rows;
    this.keyColumn = keyColumn;
    this.keyRows = keyRows;
  }

  /** Rows that were drawn uniformly and stand in random order, with one value for each column. */
  public static RowSample of(Array<String> columns, Array<List<@Nullable Object>> rows) {
    return new RowSample(columns, rows, Option.none(), Array.empty());
  }

  /**
   * Adds the rows whose value in a unique column is common in other tables, the most common first.
   */
  public RowSample withKeyRows(String uniqueColumn, Array<List<@Nullable Object>> referenced) {
    if (!columns.contains(uniqueColumn)) {
      throw new IllegalArgumentException("the sample has no column " + uniqueColumn);
    }
    return new RowSample(columns, rows, Option.some(uniqueColumn), referenced);
  }

  public Array<String> columns() {
    return columns;
  }

  public Array<List<@Nullable Object>> rows() {
    return rows;
  }

  public Option<String> keyColumn() {
    return keyColumn;
  }

  public Array<List<@Nullable Object>> keyRows() {
    return keyRows;
  }
}
