package dev.fixpoint.sql.session;

import dev.fixpoint.analyzer.context.CatalogDirectory;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.View;
import io.vavr.collection.Array;

/**
 * The views that were made since anything was last dropped or replaced, each as a table of its
 * columns. A new view is checked against these; expanding them all again would make a script that
 * stacks views on views quadratic.
 */
final class ViewOutlines {
  private final MemoryCatalog temporary = new MemoryCatalog("");
  private final MemoryCatalog stored = new MemoryCatalog();

  /** The catalogs, with the outlines in front of their views. */
  CatalogDirectory before(CatalogDirectory catalogs) {
    return () -> Array.<Catalog>of(temporary, stored).appendAll(catalogs.all());
  }

  void add(View view) {
    Array<TableColumn> columns =
        view.columns().get().map(column -> TableColumn.of(column.name(), column.type()));
    Array.of(temporary, stored)
        .find(catalog -> catalog.name().equals(view.name().catalog()))
        .forEach(catalog -> catalog.put(Table.of(view.name(), columns)));
  }

  void clear() {
    temporary.schemaNames().forEach(temporary::dropSchema);
    stored.schemaNames().forEach(stored::dropSchema);
  }
}
