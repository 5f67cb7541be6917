package dev.fixpoint.interop.jdbc;

import static dev.fixpoint.interop.jdbc.MappedType.lacking;
import static dev.fixpoint.interop.jdbc.MappedType.same;
import static dev.fixpoint.interop.jdbc.MappedType.wider;

import dev.fixpoint.name.NameIndex;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;

/** A database of which only the JDBC specification is known. */
final class AnyDatabase implements Product {
  private static final int MICROSECOND_DIGITS = 6;
  private static final String SYNTAX_ERROR_OR_ACCESS_DENIED = "42";

  @Override
  public Array<ListedColumn> columns(Metadata metadata, ListedTable table) throws SQLException {
    List<ListedColumn> columns = new ArrayList<>();
    for (ListedColumn column : metadata.columns(table)) {
      boolean isText = typeOf(column).type().inQueries().is(TypeKind.STRING);
      columns.add(
          isText && !comparesByCodePoint(metadata, table, column) ? column.collated() : column);
    }
    return Array.ofAll(columns);
  }

  /**
   * JDBC does not tell collations. An aggregate over no rows takes on the column's, so that the
   * database can be asked how it compares a letter of ours. Spark pads a CHAR too.
   */
  private boolean comparesByCodePoint(Metadata metadata, ListedTable table, ListedColumn column)
      throws SQLException {
    String letter = "COALESCE(MAX(" + metadata.quote(column.name()) + "), 'a')";
    String test =
        letter
            + " > 'B' AND "
            + letter
            + " <> 'A'"
            + (typeOf(column).type() instanceof CharType ? "" : " AND " + letter + " <> 'a '");
    try {
      return metadata
          .ask(
              "SELECT CASE WHEN "
                  + test
                  + " THEN 1 ELSE 0 END FROM "
                  + metadata.quote(table)
                  + " WHERE 1 = 0",
              row -> row.getInt(1))
          .contains(1);
    } catch (SQLException failure) {
      if (String.valueOf(failure.getSQLState()).startsWith(SYNTAX_ERROR_OR_ACCESS_DENIED)) {
        return false;
      }
      throw failure;
    }
  }

  /** Drivers lend the nearest code to enums, UUIDs, intervals and floating decimals. */
  private static boolean isWhatItsCodeSays(int code, String name) {
    return switch (code) {
      case Types.NUMERIC, Types.DECIMAL -> name.matches("(dec|decimal|numeric|number)\\b.*");
      case Types.CHAR,
          Types.NCHAR,
          Types.VARCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR ->
          name.matches(".*(char|text|string).*");
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY ->
          name.matches(".*(binary|blob|byte|raw).*");
      case Types.DATE -> name.equals("date");
      default -> true;
    };
  }

  @Override
  public MappedType typeOf(ListedColumn column) {
    String name = NameIndex.fold(column.typeName());
    if (column.isCollated() || !isWhatItsCodeSays(column.code(), name)) {
      return lacking(column.typeName());
    }
    boolean isUnsigned = name.contains("unsigned");
    return switch (column.code()) {
      case Types.BOOLEAN -> same(DataTypes.BOOLEAN);
      case Types.BIT -> column.size() <= 1 ? same(DataTypes.BOOLEAN) : lacking(column.typeName());
      // JDBC lets a TINYINT be signed or not.
      case Types.TINYINT -> wider(DataTypes.SMALLINT);
      case Types.SMALLINT -> isUnsigned ? wider(DataTypes.INT) : same(DataTypes.SMALLINT);
      case Types.INTEGER -> isUnsigned ? wider(DataTypes.BIGINT) : same(DataTypes.INT);
      case Types.BIGINT -> isUnsigned ? wider(DataTypes.decimal(20, 0)) : same(DataTypes.BIGINT);
      case Types.REAL -> same(DataTypes.FLOAT);
      case Types.FLOAT, Types.DOUBLE -> same(DataTypes.DOUBLE);
      case Types.NUMERIC, Types.DECIMAL ->
          MappedType.decimal(column.typeName(), column.size(), column.digits());
      case Types.CHAR, Types.NCHAR -> same(new CharType(column.size(), false));
      case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.LONGNVARCHAR ->
          same(DataTypes.STRING);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY -> same(DataTypes.BINARY);
      case Types.DATE -> same(DataTypes.DATE);
      case Types.TIME -> toMicros(column, new TimeType(MICROSECOND_DIGITS));
      case Types.TIMESTAMP -> toMicros(column, DataTypes.TIMESTAMP_NTZ);
      case Types.TIMESTAMP_WITH_TIMEZONE -> toMicros(column, DataTypes.TIMESTAMP);
      default -> lacking(column.typeName());
    };
  }

  private static MappedType toMicros(ListedColumn column, DataType type) {
    return column.digits() <= MICROSECOND_DIGITS ? same(type) : lacking(column.typeName());
  }

  /** Warehouses let tables declare keys that nothing checks. Checking one takes an index. */
  @Override
  public boolean enforces(Metadata metadata, ListedTable table, Array<String> key)
      throws SQLException {
    return metadata.hasUniqueIndex(table, key);
  }
}
