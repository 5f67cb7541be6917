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
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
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
  private final Product product;

  /** Whether JDBC's catalogs are the only level above tables, as MariaDB's databases are. */
  private final boolean catalogsAreSchemas;

  Metadata(Connection connection) throws SQLException {
    this.connection = connection;
    this.metadata = connection.getMetaData();
    this.catalog = connection.getCatalog();
    this.product = Product.named(metadata.getDatabaseProductName());
    this.catalogsAreSchemas =
        metadata.supportsCatalogsInDataManipulation()
            && !metadata.supportsSchemasInDataManipulation();
  }

  Product product() {
    return product;
  }

  Place currentPlace() throws SQLException {
    return new Place(
        catalog, metadata.supportsSchemasInDataManipulation() ? connection.getSchema() : null);
  }

  /** A name as the database reads it in any case and with any characters. */
  String quote(String name) throws SQLException {
    String mark = metadata.getIdentifierQuoteString().strip();
    return mark.isEmpty() ? name : mark + name.replace(mark, mark + mark) + mark;
  }

  String quote(ListedTable table) throws SQLException {
    String outermost = metadata.supportsCatalogsInDataManipulation() ? table.catalog() : null;
    StringJoiner name = new StringJoiner(".");
    for (String part : Arrays.asList(outermost, table.schema(), table.name())) {
      if (part != null) {
        name.add(quote(part));
      }
    }
    return name.toString();
  }

  Array<String> schemaNames() throws SQLException {
    if (catalogsAreSchemas) {
      return readAll(metadata.getCatalogs(), row -> row.getString("TABLE_CAT"));
    }
    return readAll(
            metadata.getSchemas(),
            row -> Tuple.of(row.getString("TABLE_SCHEM"), row.getString("TABLE_CATALOG")))
        .filter(schema -> schema._2() == null || catalog == null || schema._2().equals(catalog))
        .map(schema -> schema._1());
  }

  Array<String> tableNames(String schema) throws SQLException {
    List<String> names = new ArrayList<>();
    for (Place place : placesOf(schema, false)) {
      boolean isImplied =
          "pg_catalog".equals(place.schema()) && !schema.equalsIgnoreCase("pg_catalog");
      if (!isImplied) {
        tablesIn(place, "%").forEach(table -> names.add(table.name()));
      }
    }
    return Array.ofAll(names).distinct();
  }

  Option<ListedTable> find(String schema, String name, boolean caseSensitive) throws SQLException {
    if (name.indexOf('\0') >= 0) {
      return Option.none();
    }
    Array<Place> places = placesOf(schema, caseSensitive);
    Option<ListedTable> found = Option.none();
    for (int i = 0; i < places.size() && found.isEmpty(); i++) {
      found = choose(name, tablesIn(places.get(i), escape(name)), ListedTable::name, true);
    }
    for (int i = 0; i < places.size() && found.isEmpty() && !caseSensitive; i++) {
      found = choose(name, tablesIn(places.get(i), "%"), ListedTable::name, false);
    }
    return found;
  }

  private Array<Place> placesOf(String schema, boolean caseSensitive) throws SQLException {
    Option<String> found = choose(schema, schemaNames(), Function.identity(), caseSensitive);
    if (found.isDefined()) {
      return Array.of(
          catalogsAreSchemas ? new Place(found.get(), null) : new Place(catalog, found.get()));
    }
    // To a driver, a missing catalog stands for all of them.
    boolean isNowhere = catalogsAreSchemas && catalog == null;
    return schema.equalsIgnoreCase(TableName.DEFAULT_SCHEMA) && !isNowhere
        ? product.searchPath(this)
        : Array.empty();
  }

  private Array<ListedTable> tablesIn(Place place, String pattern) throws SQLException {
    return readAll(
            metadata.getTables(place.catalog(), escape(place.schema()), pattern, null),
            row ->
                new ListedTable(
                    place.catalog(),
                    row.getString("TABLE_SCHEM"),
                    row.getString("TABLE_NAME"),
                    Objects.toString(row.getString("TABLE_TYPE"), "")))
        .filter(table -> table.holdsRows() && Objects.equals(table.schema(), place.schema()));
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
        metadata.getColumns(table.catalog(), escape(table.schema()), escape(table.name()), "%"),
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
            metadata.getPrimaryKeys(table.catalog(), table.schema(), table.name()),
            row -> Tuple.of(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME")))
        .sortBy(part -> part._1())
        .map(part -> part._2());
  }

  /** Whether some unique index covers all rows, and has just these columns. */
  boolean hasUniqueIndex(ListedTable table, Array<String> columns) throws SQLException {
    record Part(@Nullable String index, @Nullable String column, boolean isPartial) {}
    return readAllOf(
            table,
            metadata.getIndexInfo(table.catalog(), table.schema(), table.name(), true, true),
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

  <T> Array<T> ask(String sql, RowReader<T> reader, @Nullable String... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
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
