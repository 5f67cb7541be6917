package dev.fixpoint.statistics.file;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.statistics.ColumnStatistics;
import dev.fixpoint.statistics.ColumnStatistics.CommonValue;
import dev.fixpoint.statistics.RowSample;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.statistics.gather.TextValues;
import dev.fixpoint.type.DataType;
import dev.fixpoint.value.json.Json;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One table's document in a file. Its values are text until a table gives them types. */
final class StoredStatistics {
  private final String schema;
  private final String name;
  private final byte[] document;
  private Array<TableColumn> boundColumns = Array.empty();
  private @Nullable TableStatistics bound;

  StoredStatistics(String schema, String name, byte[] document) {
    this.schema = schema;
    this.name = name;
    this.document = document;
  }

  int likenessTo(TableName table) {
    return (schema.equalsIgnoreCase(table.schema()) ? 2 : 0) + (name.equals(table.name()) ? 1 : 0);
  }

  synchronized TableStatistics boundTo(Table table) {
    Array<TableColumn> columns = table.columns();
    if (bound == null
        || (columns != boundColumns
            && !columns.corresponds(boundColumns, StoredStatistics::areAlike))) {
      bound = decode(table);
    }
    boundColumns = columns;
    return bound;
  }

  private static boolean areAlike(TableColumn first, TableColumn second) {
    return first.name().equals(second.name()) && first.type().equals(second.type());
  }

  private TableStatistics decode(Table table) {
    JsonFields fields = JsonFields.parse(document);
    Map<String, ColumnStatistics> described = new LinkedHashMap<>();
    Map<TableColumn, JsonFields> sampled = new LinkedHashMap<>();
    for (JsonFields stored : fields.objects("columns")) {
      for (TableColumn column : columnNamed(stored.requiredText("name"), table)) {
        if (described.putIfAbsent(column.name(), decode(stored, column.type())) == null
            && !stored.array("sample").isEmpty()) {
          sampled.put(column, stored);
        }
      }
    }
    long rows =
        fields.count("rows").getOrElseThrow(() -> JsonFields.damaged("a table has no row count"));
    TableStatistics statistics = TableStatistics.ofRows(rows).withColumns(described);
    statistics = fields.count("bytes").map(statistics::withBytes).getOrElse(statistics);
    if (sampled.isEmpty()) {
      return statistics;
    }
    RowSample sample =
        RowSample.of(Array.ofAll(sampled.keySet()).map(TableColumn::name), rows(sampled, "sample"));
    Option<TableColumn> key =
        fields
            .text("keyColumn")
            .flatMap(column -> columnNamed(column, table))
            .filter(sampled::containsKey);
    return statistics.withSample(
        key.isEmpty() ? sample : sample.withKeyRows(key.get().name(), rows(sampled, "keyRows")));
  }

  private static Option<TableColumn> columnNamed(String name, Table table) {
    Array<TableColumn> alike = table.positionsOf(name).map(table.columns()::get);
    return alike.find(column -> column.name().equals(name)).orElse(alike.headOption());
  }

  private static ColumnStatistics decode(JsonFields stored, DataType type) {
    Function<String, @Nullable Object> parser = TextValues.parserOf(type);
    Function<Json, Option<Object>> value = json -> Option.of(valueOf(json, parser));
    Array<Json> common = stored.array("common");
    Array<Long> counts = stored.array("commonRows").map(JsonFields::asCount);
    if (common.size() != counts.size()) {
      throw JsonFields.damaged("common values and their counts differ in number");
    }
    ColumnStatistics column =
        ColumnStatistics.UNKNOWN
            .withHistogram(stored.array("histogram").flatMap(value))
            .withCommonValues(
                common
                    .zip(counts)
                    .flatMap(
                        pair ->
                            value.apply(pair._1()).map(each -> new CommonValue(each, pair._2()))));
    column = stored.count("nulls").map(column::withNulls).getOrElse(column);
    column = stored.count("distinct").map(column::withDistinctValues).getOrElse(column);
    Array<Object> range = stored.array("range").flatMap(value);
    return range.size() == 2 ? column.withRange(range.head(), range.last()) : column;
  }

  private static Array<List<@Nullable Object>> rows(
      Map<TableColumn, JsonFields> columns, String field) {
    int count = columns.values().iterator().next().array(field).size();
    Array<List<@Nullable Object>> rows = Array.fill(count, () -> new ArrayList<>(columns.size()));
    columns.forEach(
        (column, stored) -> {
          Array<Json> values = stored.array(field);
          if (values.size() != count) {
            throw JsonFields.damaged("the columns of a sample differ in length");
          }
          Function<String, @Nullable Object> parser = TextValues.parserOf(column.type());
          values.forEachWithIndex((value, row) -> rows.get(row).add(valueOf(value, parser)));
        });
    return rows;
  }

  private static @Nullable Object valueOf(Json json, Function<String, @Nullable Object> parser) {
    return json instanceof Json.Text text ? parser.apply(text.value()) : null;
  }
}
