package dev.fixpoint.cli.database;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.diagnostic.SqlException;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.Supplier;

/** A catalog whose failures show no secret, whatever the driver has put into them. */
record DiscreetCatalog(Catalog catalog, Secrets secrets) implements Catalog {
  @Override
  public String name() {
    return catalog.name();
  }

  @Override
  public Option<String> alias() {
    return discreetly(catalog::alias);
  }

  @Override
  public Option<CatalogEntry> lookup(String schema, String name, boolean caseSensitive) {
    return discreetly(() -> catalog.lookup(schema, name, caseSensitive));
  }

  @Override
  public boolean distinguishesCase() {
    return catalog.distinguishesCase();
  }

  @Override
  public Array<String> entryNames(String schema) {
    return discreetly(() -> catalog.entryNames(schema));
  }

  @Override
  public Array<String> schemaNames() {
    return discreetly(catalog::schemaNames);
  }

  private <T> T discreetly(Supplier<T> question) {
    return hiding(secrets, question);
  }

  static <T> T hiding(Secrets secrets, Supplier<T> question) {
    try {
      return question.get();
    } catch (SqlException fault) {
      if (fault.getCause() == null) {
        throw fault;
      }
      throw new SqlException(fault.errorClass(), secrets.hideIn(fault.diagnostic().message()));
    } catch (RuntimeException failure) {
      throw new SqlException("FAILED_JDBC", secrets.hideIn("the driver has failed: " + failure));
    }
  }
}
