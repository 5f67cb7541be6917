package dev.fixpoint.statistics.file;

import static java.lang.Math.max;
import static java.lang.Math.min;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.statistics.ColumnStatistics;
import dev.fixpoint.statistics.ColumnStatistics.CommonValue;
import dev.fixpoint.statistics.RowSample;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.statistics.gather.StatisticsGatherer;
import dev.fixpoint.type.DataType;
import dev.fixpoint.value.json.Json;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one table's document, at a level of detail from 1 (everything) down to 0 (the row count).
 */
final class TableEncoder {
  /** Below this detail, the lists of common values and the histograms shrink too. */
  private static final double DETAIL_OF_LISTS = 0.1;

  /** Below this detail, columns are left out. */
  private static final double DETAIL_OF_COLUMNS = 0.0001;

  private static final int MAX_TEXT_LENGTH = 256;

  /** The largest count that a file holds. */
  private static final long MAX_COUNT = 999_999_999_999_999_999L;

  private final Table table;
  private final TableStatistics statistics;
  private final double detail;
  private final RowSample sample;

  TableEncoder(Table table, TableStatistics statistics, double detail) {
    this.table = table;
    this.statistics = statistics;
    this.detail = detail;
    this.sample = statistics.sample().getOrElse(RowSample.of(Array.empty(), Array.empty()));
  }

  JsonFields encode() {
    JsonFields document = new JsonFields().put("rows", count(statistics.rows()));
    statistics.bytes().forEach(bytes -> document.put("bytes", count(bytes)));
    sample.keyColumn().forEach(name -> document.put("keyColumn", name));
    Array<TableColumn> described =
        table
            .columns()
            .filter(
                column ->
                    statistics.columns().containsKey(column.name())
                        || sample.columns().contains(column.name()));
    return document.put("columns", array(part(described, DETAIL_OF_COLUMNS).map(this::column)));
  }

  private Json column(TableColumn column) {
    ColumnStatistics figures =
        statistics.columns().getOrDefault(column.name(), ColumnStatistics.UNKNOWN);
    JsonFields fields = new JsonFields().put("name", column.name());
    figures.nulls().forEach(nulls -> fields.put("nulls", count(nulls)));
    figures.distinctValues().forEach(distinct -> fields.put("distinct", count(distinct)));
    DataType type = column.type().inQueries();
    if (StatisticsGatherer.isDescribable(type)) {
      Array<CommonValue> common =
          part(figures.commonValues().sortBy(value -> -value.rows()), DETAIL_OF_LISTS);
      putValues(fields, "range", figures.range(), type);
      putValues(fields, "common", common.map(CommonValue::value), type);
      if (!common.isEmpty()) {
        fields.put("commonRows", array(common.map(value -> count(value.rows()))));
      }
      putValues(
          fields,
          "histogram",
          detail < DETAIL_OF_LISTS / 4 ? Array.empty() : figures.histogram(),
          type);
      int position = sample.columns().indexOf(column.name());
      if (position >= 0) {
        putRows(fields, "sample", part(sample.rows(), 1), position, type);
        putRows(fields, "keyRows", part(sample.keyRows(), 1), position, type);
      }
    }
    return fields.toJson();
  }

  /** All the items down to a level of detail, and below it a proportional prefix. */
  private <T> Array<T> part(Array<T> items, double whole) {
    return items.take((int) (items.size() * min(1, detail / whole)));
  }

  private static void putValues(
      JsonFields fields, String name, Array<Object> values, DataType type) {
    if (!values.isEmpty()) {
      fields.put(name, array(values.map(value -> text(value, type))));
    }
  }

  private static void putRows(
      JsonFields fields,
      String name,
      Array<List<@Nullable Object>> rows,
      int position,
      DataType type) {
    if (!rows.isEmpty()) {
      fields.put(name, array(rows.map(row -> text(row.get(position), type))));
    }
  }

  private static Json text(@Nullable Object value, DataType type) {
    if (value == null) {
      return Json.Word.NULL;
    }
    String text = Casts.text(value, type);
    return new Json.Text(text.substring(0, min(text.length(), MAX_TEXT_LENGTH)));
  }

  private static Json count(long count) {
    return new Json.Verbatim(Long.toString(max(0, min(count, MAX_COUNT))));
  }

  private static Json array(Array<Json> elements) {
    return new Json.Elements(elements.asJava());
  }
}
