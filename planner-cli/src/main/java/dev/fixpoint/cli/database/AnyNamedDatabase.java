package dev.fixpoint.cli.database;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Finds a table that is named without its catalog, in the one named database that has it. */
record AnyNamedDatabase(Array<Catalog> named) implements Catalog {
  @Override
  public String name() {
    return TableName.DEFAULT_CATALOG;
  }

  @Override
  public Option<CatalogEntry> lookup(String schema, String name, boolean caseSensitive) {
    Array<CatalogEntry> found =
        named.flatMap(catalog -> catalog.lookup(schema, name, caseSensitive));
    if (found.size() > 1) {
      throw new SqlException(
          "AMBIGUOUS_REFERENCE",
          "`"
              + name
              + "` could be "
              + found.map(entry -> "`" + entry.name() + "`").mkString(" or "));
    }
    return found.headOption();
  }

  @Override
  public boolean distinguishesCase() {
    return true;
  }

  @Override
  public Array<String> entryNames(String schema) {
    return named.flatMap(catalog -> catalog.entryNames(schema)).distinct();
  }

  @Override
  public Array<String> schemaNames() {
    return named.flatMap(Catalog::schemaNames).distinct();
  }
}
