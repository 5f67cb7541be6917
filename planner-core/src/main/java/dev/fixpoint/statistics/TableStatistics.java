package dev.fixpoint.statistics;

import io.vavr.control.Option;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The size of a table, and the distribution of its values. The optimizer chooses among equivalent
 * plans by these figures, so wrong ones can cost speed but never change a result.
 */
public final class TableStatistics {
  private final long rows;
  private final Option<Long> bytes;
  private final Map<String, ColumnStatistics> columns;
  private final Option<RowSample> sample;

  private TableStatistics(
      long rows,
      Option<Long> bytes,
      Map<String, ColumnStatistics> columns,
      Option<RowSample> sample) {
    this.rows = rows;
    this.bytes = bytes;
    this.columns = columns;
    this.sample = sample;
  }

  public static TableStatistics ofRows(long rows) {
    return new TableStatistics(rows, Option.none(), Map.of(), Option.none());
  }

  /**
   * Sets the size in storage. The built-in cost model counts rows; this is for an engine's own
   * rules.
   */
  public TableStatistics withBytes(long size) {
    return new TableStatistics(rows, Option.some(size), columns, sample);
  }

  /** Describes a column, named exactly as the table names it. */
  public TableStatistics withColumn(String name, ColumnStatistics column) {
    return withColumns(Map.of(name, column));
  }

  public TableStatistics withColumns(Map<String, ColumnStatistics> described) {
    Map<String, ColumnStatistics> all = new LinkedHashMap<>(columns);
    all.putAll(described);
    return new TableStatistics(rows, bytes, Collections.unmodifiableMap(all), sample);
  }

  public TableStatistics withSample(RowSample someRows) {
    return new TableStatistics(rows, bytes, columns, Option.some(someRows));
  }

  public long rows() {
    return rows;
  }

  public Option<Long> bytes() {
    return bytes;
  }

  public Map<String, ColumnStatistics> columns() {
    return columns;
  }

  public Option<RowSample> sample() {
    return sample;
  }

  /** Shows none of the table's values. */
  @Override
  public String toString() {
    return "statistics of " + rows + " rows";
  }
}
