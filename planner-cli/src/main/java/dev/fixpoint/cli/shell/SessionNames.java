package dev.fixpoint.cli.shell;

import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.View;
import dev.fixpoint.cli.io.TextTable;
import dev.fixpoint.cli.io.TextTable.Heading;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import java.util.List;

/** The tables, views and columns that a statement can name without a schema. */
record SessionNames(Session session) {
  /** A table or view. */
  record Entry(String name, String kind, Array<String> columns) {}

  Array<Entry> entries() {
    return session.visibleEntries().map(SessionNames::describe).sortBy(Entry::name);
  }

  TextTable table() {
    TextTable table =
        new TextTable(List.of(Heading.text("name"), Heading.text("kind"), Heading.text("columns")));
    entries().forEach(e -> table.add(List.of(e.name(), e.kind(), e.columns().mkString(", "))));
    return table;
  }

  private static Entry describe(CatalogEntry entry) {
    String name = entry.name().name();
    if (entry instanceof Table table) {
      return new Entry(name, "table", table.columns().map(TableColumn::name));
    }
    Array<View.ViewColumn> columns = ((View) entry).columns().getOrElse(Array.empty());
    return new Entry(name, "view", columns.map(View.ViewColumn::name));
  }
}
