package dev.fixpoint.benchmarks.speed;

import dev.fixpoint.catalog.StatisticsSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.statistics.ColumnStatistics;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Statistics for a schema that has no data, the same in every run. A table has a thousand to ten
 * million rows, by its name. Its first column is unique, and every third integer column is skewed.
 */
final class MadeUpStatistics implements StatisticsSource {
  private static final int COMMON_VALUES = 20;

  private final Map<TableName, TableStatistics> made = new ConcurrentHashMap<>();

  @Override
  public Option<TableStatistics> statisticsOf(Table table) {
    return Option.some(made.computeIfAbsent(table.name(), name -> makeUp(table)));
  }

  private static TableStatistics makeUp(Table table) {
    Random random = new Random(table.name().name().hashCode());
    long rows = (long) Math.pow(10, 3 + 4 * random.nextDouble());
    TableStatistics statistics = TableStatistics.ofRows(rows);
    for (int i = 0; i < table.columns().size(); i++) {
      TableColumn column = table.columns().get(i);
      long distinct =
          i == 0 ? rows : 2 * COMMON_VALUES + (long) Math.pow(rows / 2.0, random.nextDouble());
      ColumnStatistics values =
          ColumnStatistics.UNKNOWN
              .withDistinctValues(distinct)
              .withNulls(i == 0 || !column.isNullable() ? 0 : rows / 20);
      if (column.type().equals(DataTypes.INT)) {
        values = values.withRange(1, (int) distinct);
        if (i % 3 == 1) {
          values =
              values.withCommonValues(
                  Array.rangeClosed(1, COMMON_VALUES)
                      .map(value -> new ColumnStatistics.CommonValue(value, rows / (10L * value))));
        }
      }
      statistics = statistics.withColumn(column.name(), values);
    }
    return statistics;
  }
}
