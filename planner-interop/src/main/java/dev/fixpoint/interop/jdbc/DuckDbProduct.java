package dev.fixpoint.interop.jdbc;

import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** DuckDB, whose driver has no code for most types, but spells each in full. */
final class DuckDbProduct implements Product {
  private static final String DEFINITION =
      """
      SELECT sql FROM duckdb_tables()
      WHERE database_name = ? AND schema_name = ? AND table_name = ?
      """;

  private static final String SEARCH_PATH =
      """
      SELECT database_name, schema_name FROM duckdb_schemas()
      WHERE in_search_path(database_name, schema_name) AND database_name <> 'system'
      ORDER BY database_name <> 'temp', list_position(current_schemas(false), schema_name) NULLS LAST,
        database_name <> current_database()
      """;

  @Override
  public Array<Place> searchPath(Metadata metadata) throws SQLException {
    return metadata.ask(SEARCH_PATH, row -> new Place(row.getString(1), row.getString(2)));
  }

  /**
   * A column's collation shows only in the text of its table's definition, and for a view nowhere.
   */
  @Override
  public Array<ListedColumn> columns(Metadata metadata, ListedTable table) throws SQLException {
    String definition =
        metadata
            .ask(DEFINITION, row -> row.getString(1), table.catalog(), table.schema(), table.name())
            .mkString();
    List<ListedColumn> columns = new ArrayList<>();
    for (ListedColumn column : metadata.columns(table)) {
      boolean isCollated =
          table.isStored()
              ? isCollated(column, definition)
              : column.typeName().equals("VARCHAR")
                  && !comparesByCodePoint(metadata, table, column);
      columns.add(isCollated ? column.collated() : column);
    }
    return Array.ofAll(columns);
  }

  /** A subquery takes on the collation of its column, even if it has no rows. */
  private static boolean comparesByCodePoint(
      Metadata metadata, ListedTable view, ListedColumn column) throws SQLException {
    String nothing =
        "(SELECT " + metadata.quote(column.name()) + " FROM " + metadata.quote(view) + " LIMIT 0)";
    String test =
        "SELECT coalesce(x, 'a') > 'B' AND coalesce(x, 'é') NOT IN ('e', 'e' || chr(769)) FROM "
            + nothing
            + " AS none(x) RIGHT JOIN (SELECT 1) ON TRUE";
    return metadata.ask(test, row -> row.getBoolean(1)).contains(true);
  }

  private static boolean isCollated(ListedColumn column, String definition) {
    String type = " " + column.typeName() + " COLLATE ";
    String quoted = '"' + column.name().replace("\"", "\"\"") + '"';
    return definition.contains(quoted + type)
        || definition.contains("(" + column.name() + type)
        || definition.contains(", " + column.name() + type);
  }

  @Override
  public MappedType typeOf(ListedColumn column) {
    MappedType mapped = DuckDbTypes.parse(column.typeName());
    return mapped.isLacking() ? MappedType.lacking(column.typeName()) : mapped;
  }

  @Override
  public boolean enforces(Metadata metadata, ListedTable table, Array<String> key) {
    return true;
  }

  @Override
  public Option<String> switchToUtc(Connection connection) throws SQLException {
    Option<String> zone =
        new Metadata(connection)
            .ask("SELECT current_setting('TimeZone')", row -> row.getString(1))
            .find(name -> !name.endsWith("UTC"));
    if (zone.isDefined()) {
      Product.execute(connection, "SET TimeZone = 'UTC'");
    }
    return zone.map(name -> "SET TimeZone = '" + name.replace("'", "''") + "'");
  }
}
