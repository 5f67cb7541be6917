package dev.fixpoint.interop.jdbc;

import static dev.fixpoint.interop.jdbc.MappedType.lacking;
import static dev.fixpoint.interop.jdbc.MappedType.same;

import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * SQLite. A declared type gives a column only an affinity, which follows from some letters of its
 * name: every integer has 64 bits, and no length, precision or scale is checked.
 */
final class SqliteProduct implements Product {
  /** A temporary table hides a stored one. */
  private static final String DEFINITION =
      """
      SELECT sql FROM sqlite_temp_master WHERE name = ?1
      UNION ALL SELECT sql FROM sqlite_master WHERE name = ?1
      """;

  private static final String COLUMNS =
      "SELECT name, type, \"notnull\", pk FROM pragma_table_xinfo(?) WHERE hidden <> 1";
  private static final String KEY_INDEX =
      "SELECT name FROM pragma_index_list(?) WHERE origin = 'pk'";
  private static final Pattern COLLATION = Pattern.compile("(?i)\\bCOLLATE\\b(?!\\s+BINARY\\b)");

  @Override
  public Array<ListedColumn> columns(Metadata metadata, ListedTable table) throws SQLException {
    // A primary key without an index is the row id, which is never NULL.
    boolean keyIsRowId = metadata.ask(KEY_INDEX, row -> row.getString(1), table.name()).isEmpty();
    Array<ListedColumn> columns =
        metadata.ask(
            COLUMNS,
            row ->
                new ListedColumn(
                    row.getString(1),
                    Types.OTHER,
                    row.getString(2),
                    0,
                    0,
                    row.getBoolean(3) || (keyIsRowId && row.getInt(4) > 0)),
            table.name());
    String definition =
        metadata.ask(DEFINITION, row -> row.getString(1), table.name()).take(1).mkString();
    boolean mayCollate = COLLATION.matcher(definition).find() || !table.isStored();
    List<ListedColumn> checked = new ArrayList<>();
    for (ListedColumn column : columns) {
      boolean isText = typeOf(column).type().is(TypeKind.STRING);
      checked.add(
          isText && mayCollate && isCollated(metadata, table, column) ? column.collated() : column);
    }
    return Array.ofAll(checked);
  }

  /** A union tells duplicates by the collation of its first input, even if that has no rows. */
  private static boolean isCollated(Metadata metadata, ListedTable table, ListedColumn column)
      throws SQLException {
    String letters =
        "SELECT "
            + metadata.quote(column.name())
            + " FROM "
            + metadata.quote(table.name())
            + " WHERE 0 UNION SELECT 'a' UNION SELECT 'A' UNION SELECT 'a ' ORDER BY 1";
    return !metadata.ask(letters, row -> row.getString(1)).equals(Array.of("A", "a", "a "));
  }

  /** Any other affinity holds integers, doubles and text alike, even under the name DATE. */
  @Override
  public MappedType typeOf(ListedColumn column) {
    String name = column.typeName().toUpperCase(Locale.ROOT);
    if (column.isCollated()) {
      return lacking(column.typeName());
    } else if (name.contains("INT")) {
      return same(DataTypes.BIGINT);
    } else if (name.matches(".*(CHAR|CLOB|TEXT).*")) {
      return same(DataTypes.STRING);
    } else if (name.contains("BLOB")) {
      return same(DataTypes.BINARY);
    }
    return name.matches(".*(REAL|FLOA|DOUB).*")
        ? same(DataTypes.DOUBLE)
        : lacking(name.isEmpty() ? "ANY" : column.typeName());
  }

  @Override
  public boolean enforces(Metadata metadata, ListedTable table, Array<String> key) {
    return true;
  }
}
