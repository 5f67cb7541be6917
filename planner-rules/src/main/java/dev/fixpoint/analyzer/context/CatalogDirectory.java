package dev.fixpoint.analyzer.context;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.TableRequest;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.StorageFormats;
import dev.fixpoint.tree.support.EngineCode;
import dev.fixpoint.unresolved.Names;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The catalogs that queries can name. Those of a session grow as its script declares more. */
@FunctionalInterface
public interface CatalogDirectory {
  /** Of several with one name, the first that has a table gives it. */
  Array<Catalog> all();

  /** Who makes up the tables that no catalog has; by default nobody. */
  default Option<TableAssumptions> assumptions() {
    return Option.none();
  }

  /** The catalogs of a name, or failing that, those that have it as their alias. */
  default Array<Catalog> named(String name, boolean caseSensitive) {
    Predicate<String> isIt = caseSensitive ? name::equals : name::equalsIgnoreCase;
    Array<Catalog> named = all().filter(catalog -> isIt.test(catalog.name()));
    return !named.isEmpty() || name.isEmpty()
        ? named
        : all().filter(catalog -> asking(catalog, catalog::alias).exists(isIt));
  }

  default Option<CatalogEntry> lookup(TableRequest request) {
    Array<Catalog> catalogs = named(request.name().catalog(), request.caseSensitive());
    Option<CatalogEntry> entry = Option.none();
    for (int i = 0; entry.isEmpty() && i < catalogs.size(); i++) {
      Catalog catalog = catalogs.get(i);
      entry = asking(catalog, () -> catalog.lookup(request));
      entry.forEach(found -> asking(catalog, () -> found));
    }
    return entry;
  }

  /**
   * The full names that a written one can mean, in order, other than temporary ones. The first is
   * where a new table of that name would go.
   */
  default List<TableName> readingsOf(
      Array<String> parts, String catalog, String schema, boolean caseSensitive) {
    String first = parts.get(0);
    String last = parts.get(parts.size() - 1);
    if (parts.size() == 1) {
      return List.of(new TableName(catalog, schema, last));
    }
    if (parts.size() == 2 && StorageFormats.isPath(first, last)) {
      return Array.of(catalog, TableName.DEFAULT_CATALOG)
          .distinct()
          .map(each -> new TableName(each, first, last))
          .asJava();
    }
    TableName relative = new TableName(catalog, parts.init(), last);
    if (first.isEmpty() || named(first, caseSensitive).isEmpty()) {
      return List.of(relative);
    }
    TableName absolute = new TableName(first, parts.slice(1, parts.size() - 1), last);
    return parts.size() == 2 ? List.of(relative, absolute) : List.of(absolute);
  }

  /**
   * A temporary view is {@code v}, {@code session.v}, {@code system.session.v} or {@code
   * global_temp.v}.
   */
  static Option<TableName> temporaryReadingOf(Array<String> parts) {
    if (parts.size() == 1 || Names.isSessionQualifier(parts.init())) {
      return Option.some(TableName.temporary(parts.last()));
    }
    return Option.when(parts.size() == 2, () -> new TableName("", parts.head(), parts.last()));
  }

  /** Spark's own catalog has no nested namespaces, so a longer name there is a fault of its own. */
  static void requireOneNamespace(TableName name, Array<String> written) {
    if (name.namespace().size() > 1 && name.catalog().equalsIgnoreCase(TableName.DEFAULT_CATALOG)) {
      throw new SqlException(
          "REQUIRES_SINGLE_PART_NAMESPACE",
          "a table's name is catalog.schema.table, and `"
              + String.join(".", written.dropRight(2))
              + "` is not a catalog");
    }
  }

  /** Calls a catalog, so that its exception or its null is an error that names it. */
  static <T> T asking(Catalog catalog, Supplier<@Nullable T> question) {
    return EngineCode.call(
        "FAILED_CATALOG", () -> "the catalog `" + catalog.name() + "`", question);
  }
}
