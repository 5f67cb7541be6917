package dev.fixpoint.sql.session;

import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.View;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.StructType;
import dev.fixpoint.unresolved.Names;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes the answer of SHOW CREATE TABLE: a statement that makes the table or the view again. */
final class CreateStatements {
  private static final String NEXT_ITEM = ",\n  ";

  private CreateStatements() {}

  static String of(Table table) {
    Array<String> elements =
        table
            .columns()
            .map(CreateStatements::definitionOf)
            .appendAll(
                table
                    .uniqueKeys()
                    .map(key -> key.map(Names::quoted).mkString("UNIQUE (", ", ", ")")))
            .appendAll(
                table
                    .checks()
                    .map(
                        check ->
                            "CONSTRAINT "
                                + Names.quoted(check.name())
                                + " CHECK ("
                                + check.sql()
                                + ")"));
    Array<String> fields =
        table
            .partitioning()
            .map(field -> field.transform().getOrElse(() -> Names.quoted(field.toString())));
    return "CREATE TABLE "
        + Names.qualified(table.name().parts())
        + elements.mkString(" (\n  ", NEXT_ITEM, ")\n")
        + Option.of(table.properties().get("provider"))
            .map(format -> "USING " + format + "\n")
            .getOrElse("")
        + (fields.isEmpty() ? "" : fields.mkString("PARTITIONED BY (", ", ", ")\n"))
        + clause("COMMENT", table.properties().get("comment"))
        + clause("LOCATION", table.properties().get("location"))
        + propertiesOf(table);
  }

  static String of(View view, Array<TableColumn> columns, String query) {
    return "CREATE VIEW "
        + Names.qualified(view.name().parts())
        + columns.map(column -> Names.quoted(column.name())).mkString(" (\n  ", NEXT_ITEM, ")\n")
        + clause("COMMENT", view.properties().get("comment"))
        + propertiesOf(view)
        + "WITH SCHEMA "
        + modeOf(view)
        + "\nAS "
        + query
        + "\n";
  }

  static String modeOf(View view) {
    return view.schemaMode().name().replace('_', ' ');
  }

  private static String definitionOf(TableColumn column) {
    return Names.quoted(column.name())
        + " "
        + sqlOf(column.type())
        + (column.isNullable() ? "" : " NOT NULL")
        + column.defaultValue().map(sql -> " DEFAULT " + sql).getOrElse("")
        + column.generation().map(sql -> " GENERATED ALWAYS AS (" + sql + ")").getOrElse("")
        + column.identity().map(CreateStatements::clauseOf).getOrElse("")
        + column.comment().map(text -> " COMMENT " + quoted(text)).getOrElse("");
  }

  private static String clauseOf(TableColumn.Identity identity) {
    return " GENERATED "
        + (identity.isAlways() ? "ALWAYS" : "BY DEFAULT")
        + " AS IDENTITY (START WITH "
        + identity.start()
        + " INCREMENT BY "
        + identity.step()
        + ")";
  }

  private static String sqlOf(DataType type) {
    if (type instanceof StructType struct) {
      return struct
          .fields()
          .map(field -> Names.quoted(field.name()) + ": " + sqlOf(field.type()))
          .mkString("STRUCT<", ", ", ">");
    }
    if (type instanceof MapType map) {
      return "MAP<" + sqlOf(map.keyType()) + ", " + sqlOf(map.valueType()) + ">";
    }
    return type instanceof ArrayType array
        ? "ARRAY<" + sqlOf(array.element()) + ">"
        : type.toString().toUpperCase(Locale.ROOT);
  }

  private static String propertiesOf(CatalogEntry entry) {
    Array<String> pairs =
        Array.ofAll(Descriptions.plainProperties(entry).entrySet())
            .map(each -> quoted(each.getKey()) + " = " + quoted(each.getValue()));
    return pairs.isEmpty() ? "" : pairs.mkString("TBLPROPERTIES (\n  ", NEXT_ITEM, ")\n");
  }

  private static String clause(String keyword, @Nullable String text) {
    return text == null ? "" : keyword + " " + quoted(text) + "\n";
  }

  private static String quoted(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
