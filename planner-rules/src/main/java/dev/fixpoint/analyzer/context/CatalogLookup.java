package dev.fixpoint.analyzer.context;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.scope.ViewFrame;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.tree.support.EngineCode;
import dev.fixpoint.unresolved.Names;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Completes table names and finds them, asking a catalog only once for each. */
public final class CatalogLookup {
  private final AnalyzerSettings settings;
  private final QueryContext context;
  private final Map<String, Option<CatalogEntry>> answers = new HashMap<>();
  private final Map<String, Option<StoredFunction>> functions = new HashMap<>(0);

  CatalogLookup(AnalyzerSettings settings, QueryContext context) {
    this.settings = settings;
    this.context = context;
  }

  public Option<CatalogEntry> find(Array<String> parts, QueryScope scope) {
    for (TableName name : readingsOf(parts, scope)) {
      Option<CatalogEntry> entry = ask(name);
      if (entry.isDefined()) {
        return entry;
      }
    }
    return Option.none();
  }

  /** The SQL function of a name: a temporary one, or else one of a schema. */
  public Option<StoredFunction> findFunction(Array<String> parts, QueryScope scope) {
    Option<StoredFunction> found =
        scope.seesSession() && Names.isSessionQualifier(parts.init())
            ? askForFunction(TableName.temporary(parts.last()))
            : Option.none();
    boolean isOfSystem = parts.size() == 3 && parts.head().equalsIgnoreCase("system");
    if (found.isDefined() || isOfSystem) {
      return found;
    }
    return askForFunction(Array.ofAll(readingsOf(parts, scope)).last());
  }

  private Option<StoredFunction> askForFunction(TableName name) {
    return functions.computeIfAbsent(
        NameIndex.fold(name.catalog() + '\0' + name.schema() + '\0' + name.name()),
        unknown ->
            catalogsNamed(name.catalog())
                .iterator()
                .flatMap(
                    catalog ->
                        asking(catalog, () -> catalog.lookupFunction(name.schema(), name.name())))
                .headOption());
  }

  /** The tables and views in the schemas where a name was looked for. */
  public Array<TableName> neighborsOf(Array<String> parts, QueryScope scope) {
    List<TableName> neighbors = new ArrayList<>();
    for (TableName name : readingsOf(parts, scope)) {
      for (Catalog catalog : catalogsNamed(name.catalog())) {
        asking(catalog, () -> catalog.entryNames(name.schema()))
            .forEach(entry -> neighbors.add(new TableName(name.catalog(), name.schema(), entry)));
      }
    }
    return Array.ofAll(neighbors);
  }

  public String defaultCatalog(QueryScope scope) {
    ViewFrame frame = scope.view();
    return frame == null || frame.view().defaultCatalog().isEmpty()
        ? context.catalog()
        : frame.view().defaultCatalog();
  }

  public String defaultSchema(QueryScope scope) {
    ViewFrame frame = scope.view();
    return frame == null || frame.view().defaultCatalog().isEmpty()
        ? context.schema()
        : frame.view().defaultSchema();
  }

  /** The full names that a name can mean, in order. A stored view sees no temporary ones. */
  private List<TableName> readingsOf(Array<String> parts, QueryScope scope) {
    String name = parts.get(parts.size() - 1);
    if (parts.size() == 3 && !catalogsNamed(parts.get(0)).isEmpty()) {
      return List.of(new TableName(parts.get(0), parts.get(1), name));
    }
    if (parts.size() > 2) {
      throw new SqlException(
          "REQUIRES_SINGLE_PART_NAMESPACE",
          "a table's name is catalog.schema.table, and `"
              + String.join(".", parts.dropRight(2))
              + "` is not a catalog");
    }
    TableName stored =
        new TableName(
            defaultCatalog(scope), parts.size() == 2 ? parts.get(0) : defaultSchema(scope), name);
    ViewFrame frame = scope.view();
    if (frame != null && !frame.view().name().catalog().isEmpty()) {
      return List.of(stored);
    }
    return List.of(new TableName("", parts.size() == 2 ? parts.get(0) : "", name), stored);
  }

  private Option<CatalogEntry> ask(TableName name) {
    String key = name.catalog() + '\0' + name.schema() + '\0' + name.name();
    boolean spellingCounts =
        settings.caseSensitive() || settings.catalogs().exists(Catalog::distinguishesCase);
    return answers.computeIfAbsent(
        spellingCounts ? key : NameIndex.fold(key), unknown -> askCatalogs(name));
  }

  private Option<CatalogEntry> askCatalogs(TableName name) {
    Option<CatalogEntry> entry = Option.none();
    Array<Catalog> catalogs = catalogsNamed(name.catalog());
    for (int i = 0; entry.isEmpty() && i < catalogs.size(); i++) {
      Catalog catalog = catalogs.get(i);
      entry =
          asking(
              catalog, () -> catalog.lookup(name.schema(), name.name(), settings.caseSensitive()));
      entry.forEach(found -> asking(catalog, () -> found));
    }
    return entry;
  }

  private Array<Catalog> catalogsNamed(String name) {
    Array<Catalog> named =
        settings.catalogs().filter(catalog -> settings.sameName(catalog.name(), name));
    return !named.isEmpty() || name.isEmpty()
        ? named
        : settings
            .catalogs()
            .filter(
                catalog ->
                    asking(catalog, catalog::alias)
                        .exists(alias -> settings.sameName(alias, name)));
  }

  private static <T> T asking(Catalog catalog, Supplier<@Nullable T> question) {
    return EngineCode.call(
        "FAILED_CATALOG", () -> "the catalog `" + catalog.name() + "`", question);
  }
}
