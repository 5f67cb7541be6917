package dev.fixpoint.interop.jdbc;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.statistics.ColumnStatistics;
import dev.fixpoint.statistics.ColumnStatistics.CommonValue;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.statistics.gather.StatisticsGatherer;
import dev.fixpoint.statistics.gather.TextValues;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the statistics that PostgreSQL and DuckDB keep for their own planners. It scans no table.
 */
final class OwnStatistics {
  private static final String POSTGRES_SIZE =
      """
      SELECT c.reltuples::bigint, c.relpages::bigint * current_setting('block_size')::bigint
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = ? AND c.relname = ? AND c.relkind <> 'v' AND c.reltuples >= 0
      """;

  /** The rows about a table with its inheritors come last, and so win. */
  private static final String POSTGRES_COLUMNS =
      """
      SELECT attname, null_frac, n_distinct, most_common_vals::text::text[],
        most_common_freqs::text::text[], histogram_bounds::text::text[]
      FROM pg_catalog.pg_stats WHERE schemaname = ? AND tablename = ? ORDER BY inherited
      """;

  private static final String DUCKDB_SIZE =
      "SELECT estimated_size FROM duckdb_tables() WHERE database_name = ? AND schema_name = ? AND table_name = ?";

  /** DuckDB's {@code stats} gives text or a struct, depending on its version. */
  private static final Pattern DUCKDB_RANGE =
      Pattern.compile("(?i)min'?: '?([^,']+)'?, '?max'?: '?([^,'\\]}]+)");

  private static final Pattern DUCKDB_DISTINCT =
      Pattern.compile("(?i)approx.unique'?: (\\d{1,18})");

  private final Metadata metadata;
  private final Table table;
  private final TableName stored;

  private OwnStatistics(Metadata metadata, Table table) {
    this.metadata = metadata;
    this.table = table;
    this.stored = StoredName.of(table);
  }

  /** Nothing for another database, a view, or a table that PostgreSQL has not analyzed. */
  static Option<TableStatistics> read(Connection connection, Table table) throws SQLException {
    return switch (connection.getMetaData().getDatabaseProductName()) {
      case "PostgreSQL" -> new OwnStatistics(new Metadata(connection), table).ofPostgres();
      case "DuckDB" -> new OwnStatistics(new Metadata(connection), table).ofDuckDb();
      default -> Option.none();
    };
  }

  private Option<TableStatistics> ofPostgres() throws SQLException {
    TableStatistics size =
        metadata
            .ask(
                POSTGRES_SIZE,
                row -> TableStatistics.ofRows(row.getLong(1)).withBytes(row.getLong(2)),
                stored.schema(),
                stored.name())
            .getOrNull();
    if (size == null) {
      return Option.none();
    }
    Map<String, ColumnStatistics> columns = new LinkedHashMap<>();
    metadata
        .ask(
            POSTGRES_COLUMNS,
            row -> Map.entry(row.getString(1), postgresColumn(row, size.rows())),
            stored.schema(),
            stored.name())
        .forEach(column -> columns.put(column.getKey(), column.getValue()));
    return Option.some(size.withColumns(columns));
  }

  private ColumnStatistics postgresColumn(ResultSet row, long rows) throws SQLException {
    String name = row.getString(1);
    Function<String, @Nullable Object> parser =
        TextValues.parserOf(
            table
                .columns()
                .find(column -> column.name().equals(name))
                .map(TableColumn::type)
                .getOrElse(DataTypes.NULL));
    // A negative count of distinct values is a share of the rows, and 0 means unknown.
    double distinct = row.getDouble(3) < 0 ? -row.getDouble(3) * rows : row.getDouble(3);
    ColumnStatistics column =
        ColumnStatistics.UNKNOWN
            .withNulls(Math.round(row.getDouble(2) * rows))
            .withHistogram(texts(row, 6).flatMap(text -> Option.of(parser.apply(text))))
            .withCommonValues(
                texts(row, 4)
                    .zip(texts(row, 5))
                    .flatMap(
                        pair ->
                            Option.of(parser.apply(pair._1()))
                                .map(
                                    value ->
                                        new CommonValue(
                                            value,
                                            Math.round(Double.parseDouble(pair._2()) * rows)))));
    return distinct == 0 ? column : column.withDistinctValues(Math.round(distinct));
  }

  private static Array<String> texts(ResultSet row, int position) throws SQLException {
    java.sql.Array array = row.getArray(position);
    return array == null
        ? Array.empty()
        : Array.of((Object[]) array.getArray()).map(String::valueOf);
  }

  private Option<TableStatistics> ofDuckDb() throws SQLException {
    Long rows =
        metadata
            .ask(
                DUCKDB_SIZE,
                row -> row.getLong(1),
                stored.catalog(),
                stored.schema(),
                stored.name())
            .getOrNull();
    Array<TableColumn> columns =
        table.columns().filter(column -> StatisticsGatherer.isDescribable(column.type()));
    if (rows == null || columns.isEmpty()) {
      return Option.of(rows).map(TableStatistics::ofRows);
    }
    // The function's result is a constant from the catalog, but it needs one row to show it in.
    String sql =
        columns
                .map(column -> "CAST(stats(" + quoted(column.name()) + ") AS VARCHAR)")
                .mkString("SELECT ", ", ", " FROM ")
            + stored.parts().map(OwnStatistics::quoted).mkString(".")
            + " LIMIT 1";
    Map<String, ColumnStatistics> described =
        metadata.ask(sql, row -> duckDbColumns(row, columns)).getOrElse(Map.of());
    return Option.some(TableStatistics.ofRows(rows).withColumns(described));
  }

  private static Map<String, ColumnStatistics> duckDbColumns(
      ResultSet row, Array<TableColumn> columns) throws SQLException {
    Map<String, ColumnStatistics> described = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      String text = String.valueOf(row.getString(i + 1));
      DataType type = columns.get(i).type();
      ColumnStatistics column = ColumnStatistics.UNKNOWN;
      Matcher distinct = DUCKDB_DISTINCT.matcher(text);
      if (distinct.find() && Long.parseLong(distinct.group(1)) > 0) {
        column = column.withDistinctValues(Long.parseLong(distinct.group(1)));
      }
      Matcher range = DUCKDB_RANGE.matcher(text);
      if (!type.is(TypeKind.STRING) && range.find()) {
        Object minimum = TextValues.parserOf(type).apply(range.group(1));
        Object maximum = TextValues.parserOf(type).apply(range.group(2));
        column = minimum == null || maximum == null ? column : column.withRange(minimum, maximum);
      }
      described.put(columns.get(i).name(), column);
    }
    return described;
  }

  private static String quoted(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }
}
