package dev.fixpoint.interop.jdbc;

import static dev.fixpoint.interop.jdbc.MappedType.lacking;
import static dev.fixpoint.interop.jdbc.MappedType.same;
import static dev.fixpoint.interop.jdbc.MappedType.wider;

import dev.fixpoint.type.DataTypes;
import io.vavr.Tuple;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.regex.Pattern;

/**
 * MariaDB and MySQL. Their drivers report a {@code tinyint(1)} as a boolean, a year as a date and
 * an enum as text, so types go by the server's own names.
 */
final class MariaDbProduct implements Product {
  private static final String COLUMNS =
      """
      SELECT table_name, column_name, data_type, column_type LIKE '%unsigned%', collation_name,
        numeric_precision, numeric_scale, is_nullable = 'NO'
      FROM information_schema.columns WHERE table_schema = ? AND table_name = ?
      ORDER BY ordinal_position
      """;

  /** Every other collation ignores case or trailing blanks, or has the order of other bytes. */
  private static final Pattern BY_CODE_POINT = Pattern.compile("(utf8.*|ascii)_(nopad|0900)_bin");

  private static final String UNSIGNED = " unsigned";

  @Override
  public Array<ListedColumn> columns(Metadata metadata, ListedTable table) throws SQLException {
    return metadata
        .ask(
            COLUMNS,
            row -> Tuple.of(row.getString(1), columnOf(row)),
            table.catalog(),
            table.name())
        .filter(each -> each._1().equals(table.name()))
        .map(each -> each._2());
  }

  private static ListedColumn columnOf(ResultSet row) throws SQLException {
    String type = row.getString(3);
    String collation = row.getString(5);
    // IS NULL is true of the date 0000-00-00 in a column that is NOT NULL.
    boolean notNull = row.getBoolean(8) && !type.startsWith("date");
    ListedColumn column =
        new ListedColumn(
            row.getString(2),
            Types.OTHER,
            type + (row.getBoolean(4) && type.endsWith("int") ? UNSIGNED : ""),
            row.getInt(6),
            row.getInt(7),
            notNull);
    return collation == null || BY_CODE_POINT.matcher(collation).matches()
        ? column
        : column.collated();
  }

  /** A CHAR comes without its blanks, and a time may have hundreds of hours. */
  @Override
  public MappedType typeOf(ListedColumn column) {
    return switch (column.typeName()) {
      case "tinyint" -> same(DataTypes.TINYINT);
      case "smallint" -> same(DataTypes.SMALLINT);
      case "int" -> same(DataTypes.INT);
      case "bigint" -> same(DataTypes.BIGINT);
      case "tinyint" + UNSIGNED -> wider(DataTypes.SMALLINT);
      case "smallint" + UNSIGNED, "mediumint", "mediumint" + UNSIGNED -> wider(DataTypes.INT);
      case "int" + UNSIGNED -> wider(DataTypes.BIGINT);
      case "bigint" + UNSIGNED -> wider(DataTypes.decimal(20, 0));
      case "float" -> same(DataTypes.FLOAT);
      case "double" -> same(DataTypes.DOUBLE);
      case "decimal" -> MappedType.decimal("decimal", column.size(), column.digits());
      case "char", "varchar", "tinytext", "text", "mediumtext", "longtext" ->
          same(DataTypes.STRING);
      case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
          same(DataTypes.BINARY);
      case "date" -> same(DataTypes.DATE);
      case "datetime" -> same(DataTypes.TIMESTAMP_NTZ);
      case "timestamp" -> same(DataTypes.TIMESTAMP);
      default -> lacking(column.typeName());
    };
  }

  @Override
  public boolean enforces(Metadata metadata, ListedTable table, Array<String> key) {
    return true;
  }

  @Override
  public Option<String> switchToUtc(Connection connection) throws SQLException {
    String zone =
        new Metadata(connection).ask("SELECT @@session.time_zone", row -> row.getString(1)).head();
    Product.execute(connection, "SET time_zone = '+00:00'");
    return Option.some("SET time_zone = '" + zone.replace("'", "''") + "'");
  }
}
