package dev.fixpoint.interop.jdbc;

import io.vavr.collection.Array;
import java.sql.SQLException;

/** DuckDB, whose driver has no code for most types, but spells each in full. */
final class DuckDb implements Product {
  private static final String DEFINITION =
      """
      SELECT sql FROM duckdb_tables()
      WHERE database_name = current_database() AND schema_name = ? AND table_name = ?
      """;

  /** A column's collation shows nowhere but in the text of its table's definition. */
  @Override
  public Array<ListedColumn> columns(Metadata metadata, ListedTable table) throws SQLException {
    String definition = metadata.ask(DEFINITION, table, row -> row.getString(1)).mkString();
    return metadata
        .columns(table)
        .map(
            column ->
                isCollated(column, definition)
                    ? column.withTypeName(column.typeName() + " COLLATE")
                    : column);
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
}
