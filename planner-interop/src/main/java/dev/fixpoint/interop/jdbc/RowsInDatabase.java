package dev.fixpoint.interop.jdbc;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.statistics.ColumnStatistics;
import dev.fixpoint.statistics.gather.TableData;
import dev.fixpoint.statistics.gather.TextValues;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The data of a database's table. The database counts and samples, so that few rows travel. */
final class RowsInDatabase implements TableData {
  private static final int KEYS_PER_QUERY = 500;

  private final Connection connection;
  private final Table table;
  private final String product;
  private final String quote;
  private final String from;

  private interface RowVisitor {
    void visit(ResultSet row) throws SQLException;
  }

  RowsInDatabase(Connection connection, Table table) throws SQLException {
    this.connection = connection;
    this.table = table;
    this.product = connection.getMetaData().getDatabaseProductName();
    this.quote = connection.getMetaData().getIdentifierQuoteString().strip();
    TableName stored = StoredName.of(table);
    boolean hasSchema =
        !stored.catalog().equals(TableName.DEFAULT_CATALOG)
            || !stored.schema().equals(TableName.DEFAULT_SCHEMA);
    String qualifier = product.equals("DuckDB") ? quoted(stored.catalog()) + "." : "";
    this.from =
        " FROM "
            + (hasSchema ? qualifier + quoted(stored.schema()) + "." : "")
            + quoted(stored.name());
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public long rowCount() {
    long[] count = {0};
    query("SELECT count(*)" + from, 0, row -> count[0] = row.getLong(1));
    return count[0];
  }

  @Override
  public ColumnStatistics describe(int position, int commonValues) {
    TableColumn column = table.columns().get(position);
    String name = quoted(column.name());
    Function<String, @Nullable Object> parser = TextValues.parserOf(column.type());
    // A range of text would depend on the collation, and not every database has min of a boolean.
    boolean hasRange = !column.type().is(TypeKind.STRING) && !column.type().is(TypeKind.BOOLEAN);
    ColumnStatistics[] figures = {ColumnStatistics.UNKNOWN};
    query(
        "SELECT count(*) - count(%1$s), count(DISTINCT %1$s)".formatted(name)
            + (hasRange ? ", min(%1$s), max(%1$s)".formatted(name) : "")
            + from,
        0,
        row -> {
          ColumnStatistics counted =
              ColumnStatistics.UNKNOWN.withNulls(row.getLong(1)).withDistinctValues(row.getLong(2));
          Object minimum = hasRange ? value(row, 3, parser) : null;
          Object maximum = hasRange ? value(row, 4, parser) : null;
          figures[0] =
              minimum == null || maximum == null ? counted : counted.withRange(minimum, maximum);
        });
    List<ColumnStatistics.CommonValue> common = new ArrayList<>();
    query(
        "SELECT %1$s, count(*)%2$s WHERE %1$s IS NOT NULL GROUP BY %1$s ORDER BY 2 DESC, 1"
            .formatted(name, from),
        commonValues,
        row -> {
          Object value = value(row, 1, parser);
          if (value != null) {
            common.add(new ColumnStatistics.CommonValue(value, row.getLong(2)));
          }
        });
    return figures[0].withCommonValues(Array.ofAll(common));
  }

  @Override
  public Array<List<@Nullable Object>> sample(Array<Integer> columns, int count) {
    boolean isStored = String.valueOf(table.properties().get("kind")).endsWith("TABLE");
    String shuffle =
        switch (product) {
          case "DuckDB" ->
              isStored && table.positionsOf("rowid").isEmpty() ? "hash(rowid)" : "random()";
          case "PostgreSQL", "SQLite" -> "random()";
          case "MariaDB", "MySQL" -> "rand()";
          default -> null;
        };
    return shuffle == null
        ? reservoir(columns, count)
        : rows(columns, " ORDER BY " + shuffle, count);
  }

  /** Reads every row, for a database whose random function is unknown. */
  private Array<List<@Nullable Object>> reservoir(Array<Integer> columns, int count) {
    Array<Function<String, @Nullable Object>> parsers = parsers(columns);
    List<List<@Nullable Object>> kept = new ArrayList<>();
    Random random = new Random(0);
    long[] seen = {0};
    query(
        select(columns),
        0,
        row -> {
          long slot = random.nextLong(++seen[0]);
          if (kept.size() < count) {
            kept.add(values(row, parsers));
          } else if (slot < count) {
            kept.set((int) slot, values(row, parsers));
          }
        });
    Collections.shuffle(kept, random);
    return Array.ofAll(kept);
  }

  @Override
  public Array<List<@Nullable Object>> rowsWithKeys(
      Array<Integer> columns, int keyColumn, Set<Long> keys) {
    String key = quoted(table.columns().get(keyColumn).name());
    return Array.ofAll(keys)
        .grouped(KEYS_PER_QUERY)
        .flatMap(some -> rows(columns, " WHERE " + key + some.mkString(" IN (", ", ", ")"), 0))
        .toArray();
  }

  private Array<List<@Nullable Object>> rows(Array<Integer> columns, String clauses, int limit) {
    Array<Function<String, @Nullable Object>> parsers = parsers(columns);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    query(select(columns) + clauses, limit, row -> rows.add(values(row, parsers)));
    return Array.ofAll(rows);
  }

  private String select(Array<Integer> columns) {
    return columns
        .map(column -> quoted(table.columns().get(column).name()))
        .mkString("SELECT ", ", ", from);
  }

  private Array<Function<String, @Nullable Object>> parsers(Array<Integer> columns) {
    return columns.map(column -> TextValues.parserOf(table.columns().get(column).type()));
  }

  private static List<@Nullable Object> values(
      ResultSet row, Array<Function<String, @Nullable Object>> parsers) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>(parsers.size());
    for (int i = 0; i < parsers.size(); i++) {
      values.add(value(row, i + 1, parsers.get(i)));
    }
    return values;
  }

  private static @Nullable Object value(
      ResultSet row, int position, Function<String, @Nullable Object> parser) throws SQLException {
    String text = row.getString(position);
    return text == null ? null : parser.apply(text);
  }

  private String quoted(String identifier) {
    return quote
        + (quote.isEmpty() ? identifier : identifier.replace(quote, quote + quote))
        + quote;
  }

  /**
   * Reads at most so many rows, or all for 0. A failure does not quote the driver, whose message
   * may hold a value.
   */
  private void query(String sql, int limit, RowVisitor visitor) {
    boolean hasLimitClause =
        Set.of("DuckDB", "PostgreSQL", "SQLite", "MariaDB", "MySQL").contains(product);
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(hasLimitClause ? 0 : limit);
      try (ResultSet rows =
          statement.executeQuery(limit > 0 && hasLimitClause ? sql + " LIMIT " + limit : sql)) {
        while (rows.next()) {
          visitor.visit(rows);
        }
      }
    } catch (SQLException failure) {
      throw unreadable(table, failure);
    }
  }

  static SqlException unreadable(Table table, SQLException failure) {
    String state = failure.getSQLState() == null ? "" : " (SQLSTATE " + failure.getSQLState() + ")";
    return new SqlException(
        "FAILED_JDBC",
        "cannot read the rows of `" + table.name() + "` in the database" + state,
        failure);
  }
}
