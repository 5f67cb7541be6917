package dev.fixpoint.statistics.gather;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.statistics.ColumnStatistics;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The questions that gathering statistics asks about a table's rows. */
public interface TableData {
  /** The exact figures of one column, with up to so many of its values, the most common first. */
  ColumnStatistics describe(int column, int commonValues);

  /** The table, whose columns the other methods name by position. */
  Table table();

  long rowCount();

  /** A uniform sample in random order, of these columns. */
  Array<List<@Nullable Object>> sample(Array<Integer> columns, int rows);

  /** These columns of the rows whose integral key is one of those given. */
  Array<List<@Nullable Object>> rowsWithKeys(Array<Integer> columns, int keyColumn, Set<Long> keys);
}
