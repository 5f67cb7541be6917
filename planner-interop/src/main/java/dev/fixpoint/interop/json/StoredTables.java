package dev.fixpoint.interop.json;

import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.TimeTravel;
import dev.fixpoint.catalog.View;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.time.Instant;

/** Tables and views: references to those of a catalog, and definitions of new ones. */
final class StoredTables {
  private StoredTables() {}

  static void writeReference(Table table, ObjectEncoder out) {
    out.texts("name", partsOf(table.name()))
        .objects("columns", table.columns(), StoredTables::writeColumnType)
        .objects("uniqueKeys", table.uniqueKeys(), (key, part) -> part.texts("columns", key))
        .objects("foreignKeys", table.foreignKeys(), StoredTables::writeForeignKey)
        .properties("options", table.readOptions().options());
    for (TimeTravel travel : table.readOptions().timeTravel()) {
      if (travel instanceof TimeTravel.Version version) {
        out.text("version", version.id());
      } else {
        out.text("timestamp", ((TimeTravel.Timestamp) travel).instant().toString());
      }
    }
  }

  /**
   * The optimizer has relied on the types, on NOT NULL and on the keys, so they must still hold.
   */
  static Table readReference(ObjectDecoder in) {
    TableName name = nameIn(in);
    Array<TableColumn> columns = in.objects("columns", StoredTables::readColumnType);
    Array<Array<String>> keys = in.objects("uniqueKeys", key -> key.texts("columns"));
    Option<TimeTravel> travel =
        in.optionalText("version")
            .<TimeTravel>map(TimeTravel.Version::new)
            .orElse(
                () ->
                    in.optionalText("timestamp")
                        .map(text -> new TimeTravel.Timestamp(Instant.parse(text))));
    Table table =
        in.reading()
            .lookup(name, new ReadOptions(travel, in.properties("options")))
            .getOrElseThrow(() -> PlanReading.stale("there is no table " + name));
    if (!table.columns().corresponds(columns, StoredTables::serves)) {
      throw PlanReading.stale("the columns of " + name + " have changed");
    }
    if (!table.uniqueKeys().containsAll(keys)
        || !table
            .foreignKeys()
            .containsAll(in.objects("foreignKeys", StoredTables::readForeignKey))) {
      throw PlanReading.stale("a key of " + name + " is gone");
    }
    return table.uniqueKeys().equals(keys)
        ? table
        : keys.foldLeft(table.withoutUniqueKeys(), Table::withUniqueKey);
  }

  private static boolean serves(TableColumn present, TableColumn stored) {
    return present.name().equals(stored.name())
        && present.type().equals(stored.type())
        && present.isNullable() == stored.isNullable();
  }

  static void writeDefinition(Table table, ObjectEncoder out) {
    out.texts("name", partsOf(table.name()))
        .objects("columns", table.columns(), StoredTables::writeColumn)
        .objects("uniqueKeys", table.uniqueKeys(), (key, part) -> part.texts("columns", key))
        .objects("foreignKeys", table.foreignKeys(), StoredTables::writeForeignKey)
        .objects(
            "partitioning",
            table.partitioning(),
            (field, part) ->
                part.texts("columns", field.columns()).optionalText("transform", field.transform()))
        .objects(
            "checks",
            table.checks(),
            (check, part) -> part.text("name", check.name()).text("sql", check.sql()))
        .properties("properties", table.properties());
  }

  static Table readDefinition(ObjectDecoder in) {
    Table table =
        Table.of(nameIn(in), in.objects("columns", StoredTables::readColumn))
            .withForeignKeys(in.objects("foreignKeys", StoredTables::readForeignKey))
            .withPartitioning(
                in.objects(
                    "partitioning",
                    field ->
                        new Table.PartitionField(
                            field.texts("columns"), field.optionalText("transform"))))
            .withChecks(
                in.objects(
                    "checks", check -> new Table.Check(check.text("name"), check.text("sql"))))
            .withProperties(in.properties("properties"));
    return in.objects("uniqueKeys", key -> key.texts("columns"))
        .foldLeft(table, Table::withUniqueKey);
  }

  static void writeColumn(TableColumn column, ObjectEncoder out) {
    writeColumnType(column, out);
    out.flag("hidden", column.isHidden())
        .optionalText("default", column.defaultValue())
        .optionalText("generation", column.generation())
        .optionalText("comment", column.comment());
    for (TableColumn.Identity identity : column.identity()) {
      out.object(
          "identity",
          identity,
          (numbering, part) ->
              part.number("start", numbering.start())
                  .number("step", numbering.step())
                  .flag("always", numbering.isAlways()));
    }
  }

  static TableColumn readColumn(ObjectDecoder in) {
    TableColumn column =
        readColumnType(in)
            .withDefault(in.optionalText("default").getOrNull())
            .withComment(in.optionalText("comment").getOrNull());
    if (in.has("generation")) {
      column = column.withGeneration(in.text("generation"));
    }
    if (in.has("identity")) {
      column =
          column.withIdentity(
              in.object(
                  "identity",
                  part ->
                      new TableColumn.Identity(
                          part.number("start"), part.number("step"), part.flag("always"))));
    }
    return in.flag("hidden") ? column.hidden() : column;
  }

  static void writeView(View view, ObjectEncoder out) {
    out.texts("name", partsOf(view.name()))
        .text("sql", view.sql())
        .text("defaultCatalog", view.defaultCatalog())
        .text("defaultSchema", view.defaultSchema())
        .choice("schemaMode", view.schemaMode())
        .properties("properties", view.properties())
        .objects(
            "columns",
            view.columns().getOrElse(Array.empty()),
            (column, part) ->
                part.text("name", column.name())
                    .text("queryName", column.queryName())
                    .type("type", column.type()));
    view.settings().forEach(settings -> out.put("settings", settings.entries()));
  }

  static View readView(ObjectDecoder in) {
    View view =
        View.of(nameIn(in), in.text("sql"))
            .withDefaults(in.text("defaultCatalog"), in.text("defaultSchema"))
            .withSchemaMode(in.choice("schemaMode", View.SchemaMode.class))
            .withProperties(in.properties("properties"));
    if (in.has("columns")) {
      view =
          view.withColumns(
              in.objects(
                  "columns",
                  column ->
                      new View.ViewColumn(
                          column.text("name"), column.text("queryName"), column.type("type"))));
    }
    return in.has("settings") ? view.withSettings(in.settings()) : view;
  }

  private static void writeForeignKey(Table.ForeignKey key, ObjectEncoder out) {
    out.texts("columns", key.columns())
        .texts("name", partsOf(key.parent()))
        .texts("parentColumns", key.parentColumns());
  }

  private static Table.ForeignKey readForeignKey(ObjectDecoder in) {
    return new Table.ForeignKey(in.texts("columns"), nameIn(in), in.texts("parentColumns"));
  }

  private static void writeColumnType(TableColumn column, ObjectEncoder out) {
    out.text("name", column.name())
        .type("type", column.type())
        .flag("notNull", !column.isNullable());
  }

  private static TableColumn readColumnType(ObjectDecoder in) {
    return TableColumn.of(in.text("name"), in.type("type")).withNullable(!in.flag("notNull"));
  }

  private static Array<String> partsOf(TableName name) {
    return name.namespace().prepend(name.catalog()).append(name.name());
  }

  private static TableName nameIn(ObjectDecoder in) {
    Array<String> parts = in.texts("name");
    return new TableName(parts.head(), parts.tail().init(), parts.last());
  }
}
