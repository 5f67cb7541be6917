package dev.fixpoint.interop.jdbc;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.NameIndex;
import io.vavr.Tuple;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Asks {@link DatabaseMetaData} about names. JDBC takes them as LIKE patterns, which some databases
 * match in any letter case, so each answer is compared with the name again.
 */
final class Metadata {
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final DatabaseMetaData metadata;
  private final @Nullable String catalog;

  Metadata(Connection connection) throws SQLException {
    this.connection = connection;
    this.metadata = connection.getMetaData();
    this.catalog = connection.getCatalog();
  }

  String productName() throws SQLException {
    return metadata.getDatabaseProductName();
  }

  Array<String> schemaNames() throws SQLException {
    return readAll(
            metadata.getSchemas(),
            row -> Tuple.of(row.getString("TABLE_SCHEM"), row.getString("TABLE_CATALOG")))
        .filter(schema -> schema._2() == null || catalog == null || schema._2().equals(catalog))
        .map(schema -> schema._1());
  }

  Array<String> tableNames(String schema) throws SQLException {
    return tables(schema, "%", false).map(ListedTable::name);
  }

  Option<ListedTable> find(String schema, String name, boolean caseSensitive) throws SQLException {
    if (name.indexOf('\0') >= 0) {
      return Option.none();
    }
    Option<ListedTable> exact =
        tables(schema, escape(name), caseSensitive).find(table -> table.name().equals(name));
    return exact.isDefined() || caseSensitive
        ? exact
        : choose(name, tables(schema, "%", false), ListedTable::name, false);
  }

  private Array<ListedTable> tables(String schema, String pattern, boolean caseSensitive)
      throws SQLException {
    Array<String> schemas = schemaNames();
    Option<String> found = choose(schema, schemas, Function.identity(), caseSensitive);
    if (found.isDefined()) {
      return tablesIn(found.get(), pattern);
    }
    if (!schema.equalsIgnoreCase(TableName.DEFAULT_SCHEMA)) {
      return Array.empty();
    }
    return tablesIn(schemas.isEmpty() ? null : connection.getSchema(), pattern);
  }

  private Array<ListedTable> tablesIn(@Nullable String schema, String pattern) throws SQLException {
    return readAll(
            metadata.getTables(catalog, escape(schema), pattern, null),
            row ->
                new ListedTable(
                    catalog,
                    row.getString("TABLE_SCHEM"),
                    row.getString("TABLE_NAME"),
                    Objects.toString(row.getString("TABLE_TYPE"), "")))
        .filter(table -> table.holdsRows() && Objects.equals(table.schema(), schema));
  }

  private static <T> Option<T> choose(
      String wanted, Array<T> candidates, Function<T, String> nameOf, boolean caseSensitive) {
    Option<T> exact = candidates.find(each -> nameOf.apply(each).equals(wanted));
    if (exact.isDefined() || caseSensitive) {
      return exact;
    }
    String folded = NameIndex.fold(wanted);
    Array<T> alike = candidates.filter(each -> NameIndex.fold(nameOf.apply(each)).equals(folded));
    if (alike.size() > 1) {
      Array<String> names = alike.map(nameOf).sorted();
      String message = "`" + wanted + "` can mean " + names.mkString("`", "` or `", "`");
      throw new SqlException(
          new Diagnostic("AMBIGUOUS_REFERENCE", message, Span.NONE).withSuggestions(names));
    }
    return alike.headOption();
  }

  /** In the table's order, as JDBC promises. */
  Array<ListedColumn> columns(ListedTable table) throws SQLException {
    return readAllOf(
        table,
        metadata.getColumns(catalog, escape(table.schema()), escape(table.name()), "%"),
        row ->
            new ListedColumn(
                row.getString("COLUMN_NAME"),
                row.getInt("DATA_TYPE"),
                row.getString("TYPE_NAME"),
                row.getInt("COLUMN_SIZE"),
                row.getInt("DECIMAL_DIGITS"),
                row.getInt("NULLABLE") == DatabaseMetaData.columnNoNulls));
  }

  /** Empty if the table has none. */
  Array<String> primaryKey(ListedTable table) throws SQLException {
    return readAllOf(
            table,
            metadata.getPrimaryKeys(catalog, table.schema(), table.name()),
            row -> Tuple.of(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME")))
        .sortBy(part -> part._1())
        .map(part -> part._2());
  }

  /** Whether some unique index covers all rows, and has just these columns. */
  boolean hasUniqueIndex(ListedTable table, Array<String> columns) throws SQLException {
    record Part(@Nullable String index, @Nullable String column, boolean isPartial) {}
    return readAllOf(
            table,
            metadata.getIndexInfo(catalog, table.schema(), table.name(), true, true),
            row ->
                new Part(
                    row.getString("INDEX_NAME"),
                    row.getString("COLUMN_NAME"),
                    row.getString("FILTER_CONDITION") != null))
        .filter(part -> !part.isPartial())
        .groupBy(part -> String.valueOf(part.index()))
        .values()
        .exists(
            index ->
                index.map(part -> String.valueOf(part.column())).toSet().equals(columns.toSet()));
  }

  /** Runs a query whose two parameters are a table's schema and name. */
  <T> Array<T> ask(String sql, ListedTable table, RowReader<T> reader) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, table.schema());
      statement.setString(2, table.name());
      return readAll(statement.executeQuery(), reader);
    }
  }

  private static <T> Array<T> readAllOf(ListedTable table, ResultSet rows, RowReader<T> reader)
      throws SQLException {
    return readAll(
            rows, row -> isAbout(table, row) ? Option.some(reader.read(row)) : Option.<T>none())
        .flatMap(Function.identity());
  }

  private static boolean isAbout(ListedTable table, ResultSet row) throws SQLException {
    return Objects.equals(row.getString("TABLE_SCHEM"), table.schema())
        && table.name().equals(row.getString("TABLE_NAME"));
  }

  private static <T> Array<T> readAll(ResultSet rows, RowReader<T> reader) throws SQLException {
    try (rows) {
      List<T> all = new ArrayList<>();
      while (rows.next()) {
        all.add(reader.read(rows));
      }
      return Array.ofAll(all);
    }
  }

  private String escape(@Nullable String name) throws SQLException {
    String escape = metadata.getSearchStringEscape();
    if (name == null || escape == null || escape.isEmpty()) {
      return Objects.toString(name, "%");
    }
    return name.replace(escape, escape + escape)
        .replace("_", escape + "_")
        .replace("%", escape + "%");
  }
}
