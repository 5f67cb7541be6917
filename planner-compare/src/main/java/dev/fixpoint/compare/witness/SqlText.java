package dev.fixpoint.compare.witness;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes tables and their rows as Spark SQL. */
public final class SqlText {
  private SqlText() {}

  /** The columns, NOT NULL and unique keys of a table. */
  public static String create(Table table) {
    Array<String> columns =
        table
            .columns()
            .map(
                column ->
                    name(column.name())
                        + " "
                        + column.type()
                        + (column.isNullable() ? "" : " NOT NULL"));
    Array<String> keys =
        table.uniqueKeys().map(key -> key.map(SqlText::name).mkString("UNIQUE (", ", ", ")"));
    return "CREATE TABLE " + name(table.name()) + columns.appendAll(keys).mkString(" (", ", ", ")");
  }

  /**
   * One INSERT of all the rows, if there are any. It leaves out the columns that hold only NULL.
   */
  public static Option<String> insert(Table table) {
    Array<List<@Nullable Object>> rows = PlanTables.rows(table);
    Array<TableColumn> columns = table.columns();
    Array<Integer> all = Array.range(0, columns.size()).reject(i -> columns.get(i).isHidden());
    Array<Integer> given =
        all.filter(i -> columns.get(i).generation().isEmpty())
            .filter(
                i ->
                    columns.get(i).defaultValue().isDefined()
                        || rows.exists(row -> row.get(i) != null))
            .orElse(all.take(1));
    String list =
        given.size() == all.size()
            ? ""
            : given.map(i -> name(columns.get(i).name())).mkString(" (", ", ", ")");
    Array<String> tuples =
        rows.map(
            row ->
                given
                    .map(i -> literal(row.get(i), columns.get(i).type().inQueries()))
                    .mkString("(", ", ", ")"));
    return Option.when(
        !rows.isEmpty(),
        "INSERT INTO " + name(table.name()) + list + " VALUES " + tuples.mkString(", "));
  }

  private static String literal(@Nullable Object value, DataType type) {
    if (value == null) {
      return "NULL";
    }
    return switch (type.kind()) {
      case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT -> value.toString();
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case STRING -> quoted((String) value);
      case BINARY -> "X'" + HexFormat.of().formatHex((byte[]) value) + "'";
      case DATE, TIMESTAMP_NTZ -> type.kind() + " " + quoted(Casts.text(value, type));
      case TIMESTAMP -> "TIMESTAMP " + quoted(Casts.text(value, type) + "Z");
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> Casts.text(value, type);
      case ARRAY, MAP, STRUCT -> "CAST(" + constructor(value, type) + " AS " + type + ")";
      default -> "CAST(" + quoted(Casts.text(value, type)) + " AS " + type + ")";
    };
  }

  private static String constructor(Object value, DataType type) {
    if (value instanceof MapValue entries && type instanceof MapType map) {
      return Array.tabulate(
              entries.size(),
              i ->
                  literal(entries.keys().get(i), map.keyType())
                      + ", "
                      + literal(entries.values().get(i), map.valueType()))
          .mkString("map(", ", ", ")");
    }
    List<?> parts = (List<?>) value;
    return type instanceof StructType struct
        ? struct
            .fields()
            .zipWithIndex((field, i) -> literal(parts.get(i), field.type()))
            .mkString("struct(", ", ", ")")
        : Array.tabulate(parts.size(), i -> literal(parts.get(i), ((ArrayType) type).element()))
            .mkString("array(", ", ", ")");
  }

  /** Also escapes what a script would take for a variable. */
  private static String quoted(String text) {
    return "'"
        + text.replace("\\", "\\\\")
            .replace("'", "\\'")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("${", "\\u0024{")
        + "'";
  }

  static String name(TableName table) {
    boolean isDefault = table.equals(TableName.of(table.name()));
    return (isDefault ? Array.of(table.name()) : table.parts()).map(SqlText::name).mkString(".");
  }

  private static String name(String identifier) {
    return identifier.matches("[A-Za-z_]\\w*") ? identifier : quotedName(identifier);
  }

  static String quotedName(String identifier) {
    return "`" + identifier.replace("`", "``") + "`";
  }
}
