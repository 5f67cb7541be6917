package dev.fixpoint.statistics.gather;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.statistics.ColumnStatistics;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The data of a table whose rows the interpreter can read. */
public final class RowsInMemory implements TableData {
  private final Table table;
  private final Array<List<@Nullable Object>> rows;

  public RowsInMemory(Table table) {
    this.table = table;
    this.rows = Array.ofAll(table.rows());
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public long rowCount() {
    return rows.size();
  }

  @Override
  public ColumnStatistics describe(int column, int commonValues) {
    TreeMap<Object, Long> counts = new TreeMap<>(table.columns().get(column).type()::compare);
    long nulls = 0;
    for (List<@Nullable Object> row : rows) {
      Object value = row.get(column);
      if (value == null) {
        nulls++;
      } else {
        counts.merge(value, 1L, Long::sum);
      }
    }
    ColumnStatistics counted =
        ColumnStatistics.UNKNOWN.withNulls(nulls).withDistinctValues(counts.size());
    return counts.isEmpty()
        ? counted
        : counted
            .withRange(counts.firstKey(), counts.lastKey())
            .withCommonValues(
                Array.ofAll(counts.entrySet())
                    .map(
                        entry -> new ColumnStatistics.CommonValue(entry.getKey(), entry.getValue()))
                    .sortBy(common -> -common.rows())
                    .take(commonValues));
  }

  @Override
  public Array<List<@Nullable Object>> sample(Array<Integer> columns, int count) {
    List<List<@Nullable Object>> shuffled = new ArrayList<>(rows.asJava());
    Collections.shuffle(shuffled, new Random(0));
    return Array.ofAll(shuffled).take(count).map(row -> select(row, columns));
  }

  @Override
  public Array<List<@Nullable Object>> rowsWithKeys(
      Array<Integer> columns, int keyColumn, Set<Long> keys) {
    return rows.filter(
            row -> row.get(keyColumn) instanceof Number key && keys.contains(key.longValue()))
        .map(row -> select(row, columns));
  }

  private static List<@Nullable Object> select(List<@Nullable Object> row, Array<Integer> columns) {
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    columns.forEach(column -> values.add(row.get(column)));
    return values;
  }
}
