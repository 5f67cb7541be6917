package dev.fixpoint.statistics.gather;

import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.statistics.ColumnStatistics;
import dev.fixpoint.statistics.ColumnStatistics.CommonValue;
import dev.fixpoint.statistics.RowSample;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides which of a table's figures, values and rows are worth keeping. */
public final class StatisticsGatherer {
  private static final int SAMPLED_ROWS = 6000;
  private static final int KEY_ROWS = 2000;
  private static final int COMMON_VALUES = 500;
  private static final int HISTOGRAM_BUCKETS = 64;

  /** A column with no more distinct values than this has them all listed. */
  private static final int FEW_VALUES = 100;

  /** A column is skewed if its most common value has this many times the rows of an average one. */
  private static final double SKEW = 5;

  private StatisticsGatherer() {}

  /** The table with the statistics of the rows that it holds. */
  public static Table analyze(Table table) {
    return gather(Array.of(new RowsInMemory(table)), each -> {}).head();
  }

  /**
   * The tables with their statistics. Tables that are joined should be gathered together, so that
   * each gets the {@linkplain RowSample key rows} that the others refer to.
   *
   * @param progress is told of each table before it is read
   */
  public static Array<Table> gather(Array<? extends TableData> tables, Consumer<Table> progress) {
    Array<TableStatistics> described =
        tables.map(
            data -> {
              progress.accept(data.table());
              return describe(data);
            });
    Array<ColumnStatistics> references =
        described.flatMap(
            table ->
                Array.ofAll(table.columns().values())
                    .filter(column -> isSkewedKey(column, table.rows())));
    return tables.zipWith(
        described,
        (data, statistics) ->
            data.table().withStatistics(withKeyRows(data, statistics, references)));
  }

  private static TableStatistics describe(TableData data) {
    long rows = data.rowCount();
    Array<Integer> positions = describable(data.table());
    if (positions.isEmpty()) {
      return TableStatistics.ofRows(rows);
    }
    Array<TableColumn> columns = positions.map(data.table().columns()::get);
    Array<List<@Nullable Object>> sample = data.sample(positions, SAMPLED_ROWS);
    Map<String, ColumnStatistics> described = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      ColumnStatistics counted = data.describe(positions.get(i), COMMON_VALUES);
      ColumnStatistics column = counted.withCommonValues(worthListing(counted, rows));
      described.put(
          columns.get(i).name(),
          column.withHistogram(histogram(column, columns.get(i).type(), sample, i)));
    }
    return TableStatistics.ofRows(rows)
        .withColumns(described)
        .withSample(RowSample.of(columns.map(TableColumn::name), sample));
  }

  private static Array<Integer> describable(Table table) {
    return Array.range(0, table.columns().size())
        .filter(i -> isDescribable(table.columns().get(i).type()));
  }

  /**
   * Whether the values of a type are kept in statistics. They must survive being written as text.
   */
  public static boolean isDescribable(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, STRING, DATE, TIME, TIMESTAMP, TIMESTAMP_NTZ -> true;
      default -> type.isNumeric();
    };
  }

  private static Array<CommonValue> worthListing(ColumnStatistics column, long rows) {
    if (column.distinctValues().getOrElse(0L) <= FEW_VALUES) {
      return column.commonValues();
    }
    double average = averageRows(column, rows);
    return isSkewed(column, rows)
        ? column.commonValues().takeWhile(common -> common.rows() > 2 * average)
        : Array.empty();
  }

  private static double averageRows(ColumnStatistics column, long rows) {
    return (double) (rows - column.nulls().getOrElse(0L))
        / max(1, column.distinctValues().getOrElse(1L));
  }

  /** The margin keeps out the largest of many small counts that differ only by chance. */
  private static boolean isSkewed(ColumnStatistics column, long rows) {
    return column
        .commonValues()
        .headOption()
        .exists(top -> top.rows() > SKEW * (averageRows(column, rows) + 4));
  }

  private static boolean isSkewedKey(ColumnStatistics column, long rows) {
    return column.distinctValues().exists(count -> count > FEW_VALUES)
        && isSkewed(column, rows)
        && column.range().size() == 2
        && column.range().forAll(value -> value instanceof Integer || value instanceof Long);
  }

  private static Array<Object> histogram(
      ColumnStatistics column, DataType type, Array<List<@Nullable Object>> sample, int position) {
    Set<Object> listed = new HashSet<>(column.commonValues().map(CommonValue::value).asJava());
    List<Object> values = new ArrayList<>();
    for (List<@Nullable Object> row : sample) {
      Object value = row.get(position);
      if (value != null && !listed.contains(value)) {
        values.add(value);
      }
    }
    if (values.size() < 2 || type.is(TypeKind.STRING)) {
      return Array.empty();
    }
    values.sort(type::compare);
    int buckets = min(HISTOGRAM_BUCKETS, values.size() - 1);
    return Array.tabulate(buckets + 1, bound -> values.get(bound * (values.size() - 1) / buckets));
  }

  /**
   * No foreign keys need be declared: a column may refer to any unique one whose range covers its
   * own.
   */
  private static TableStatistics withKeyRows(
      TableData data, TableStatistics statistics, Array<ColumnStatistics> references) {
    RowSample sample = statistics.sample().getOrNull();
    if (sample == null || sample.rows().size() >= statistics.rows()) {
      return statistics;
    }
    Array<Integer> positions = describable(data.table());
    for (int i = 0; i < positions.size(); i++) {
      TableColumn column = data.table().columns().get(positions.get(i));
      ColumnStatistics key = requireNonNull(statistics.columns().get(column.name()));
      if (column.type().isIntegral()
          && key.distinctValues().contains(statistics.rows())
          && key.range().size() == 2) {
        Map<Long, Integer> ranks =
            mostReferenced(references.filter(reference -> covers(key, reference)));
        if (!ranks.isEmpty()) {
          int position = i;
          Array<List<@Nullable Object>> rows =
              data.rowsWithKeys(positions, positions.get(i), ranks.keySet())
                  .sortBy(row -> ranks.getOrDefault(asLong(row.get(position)), 0));
          return statistics.withSample(sample.withKeyRows(column.name(), rows));
        }
      }
    }
    return statistics;
  }

  private static boolean covers(ColumnStatistics key, ColumnStatistics reference) {
    double low = asLong(key.range().head());
    double high = asLong(key.range().last());
    double from = asLong(reference.range().head());
    double to = asLong(reference.range().last());
    return from >= low && to <= high && to - from > (high - low) / 2;
  }

  private static Map<Long, Integer> mostReferenced(Array<ColumnStatistics> references) {
    Map<Long, Integer> ranks = new LinkedHashMap<>();
    for (int rank = 0; rank < COMMON_VALUES; rank++) {
      for (ColumnStatistics reference : references) {
        if (rank < reference.commonValues().size() && ranks.size() < KEY_ROWS) {
          ranks.putIfAbsent(asLong(reference.commonValues().get(rank).value()), ranks.size());
        }
      }
    }
    return ranks;
  }

  private static long asLong(@Nullable Object integer) {
    return ((Number) requireNonNull(integer)).longValue();
  }
}
