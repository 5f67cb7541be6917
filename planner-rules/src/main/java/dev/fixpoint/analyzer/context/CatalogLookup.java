package dev.fixpoint.analyzer.context;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.scope.ViewFrame;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.TableRequest;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.name.StorageFormats;
import dev.fixpoint.unresolved.Names;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Completes table names and finds them, asking a catalog only once for each. */
public final class CatalogLookup {
  private final AnalyzerSettings settings;
  private final QueryContext context;
  private final Map<Object, Option<CatalogEntry>> answers = new HashMap<>();
  private final Map<String, Option<StoredFunction>> functions = new HashMap<>(0);

  CatalogLookup(AnalyzerSettings settings, QueryContext context) {
    this.settings = settings;
    this.context = context;
  }

  public Option<CatalogEntry> find(Array<String> parts, QueryScope scope) {
    return find(parts, ReadOptions.NONE, scope);
  }

  /** A table comes with the options that it is to be read with. */
  public Option<CatalogEntry> find(Array<String> parts, ReadOptions read, QueryScope scope) {
    List<TableName> readings = readingsOf(parts, scope);
    for (TableName name : readings) {
      Option<CatalogEntry> entry = ask(name, read);
      if (entry.isDefined()) {
        return entry;
      }
    }
    assumptions().forEach(all -> all.requestTable(readings.get(readings.size() - 1)));
    CatalogDirectory.requireOneNamespace(readings.get(0), parts);
    return Option.none();
  }

  public Option<TableAssumptions> assumptions() {
    return settings.catalogs().assumptions();
  }

  /** The SQL function of a name: a temporary one, or else one of a schema. */
  public Option<StoredFunction> findFunction(Array<String> parts, QueryScope scope) {
    Option<StoredFunction> found =
        Names.isSessionQualifier(parts.init())
            ? askForFunction(TableName.temporary(parts.last()))
                .filter(function -> scope.seesSession() || function.isExternal())
            : Option.none();
    boolean isOfSystem = parts.size() == 3 && parts.head().equalsIgnoreCase("system");
    if (found.isDefined() || isOfSystem) {
      return found;
    }
    for (TableName name : storedReadingsOf(parts, scope)) {
      found = found.orElse(() -> askForFunction(name));
    }
    return found;
  }

  private Option<StoredFunction> askForFunction(TableName name) {
    return functions.computeIfAbsent(
        NameIndex.fold(name.catalog() + '\0' + name.schema() + '\0' + name.name()),
        unknown ->
            settings
                .catalogs()
                .named(name.catalog(), settings.caseSensitive())
                .iterator()
                .flatMap(
                    catalog ->
                        CatalogDirectory.asking(
                            catalog, () -> catalog.lookupFunction(name.schema(), name.name())))
                .headOption());
  }

  /** The tables and views in the schemas where a name was looked for. */
  public Array<TableName> neighborsOf(Array<String> parts, QueryScope scope) {
    List<TableName> neighbors = new ArrayList<>();
    for (TableName name : readingsOf(parts, scope)) {
      for (Catalog catalog : settings.catalogs().named(name.catalog(), settings.caseSensitive())) {
        CatalogDirectory.asking(catalog, () -> catalog.entryNames(name.schema()))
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
    List<TableName> stored = storedReadingsOf(parts, scope);
    ViewFrame frame = scope.view();
    Option<TableName> temporary = CatalogDirectory.temporaryReadingOf(parts);
    if (temporary.isEmpty() || (frame != null && !frame.view().name().catalog().isEmpty())) {
      return stored;
    }
    List<TableName> all = new ArrayList<>(stored.size() + 1);
    all.add(temporary.get());
    all.addAll(stored);
    return all;
  }

  private List<TableName> storedReadingsOf(Array<String> parts, QueryScope scope) {
    return settings
        .catalogs()
        .readingsOf(parts, defaultCatalog(scope), defaultSchema(scope), settings.caseSensitive());
  }

  private Option<CatalogEntry> ask(TableName name, ReadOptions read) {
    String key = name.catalog() + '\0' + String.join("\0", name.namespace()) + '\0' + name.name();
    boolean spellingCounts =
        settings.caseSensitive()
            || StorageFormats.isPath(name.schema(), name.name())
            || settings.catalogs().all().exists(Catalog::distinguishesCase);
    String spelling = spellingCounts ? key : NameIndex.fold(key);
    return answers.computeIfAbsent(
        read.isEmpty() ? spelling : List.of(spelling, read),
        unknown ->
            settings
                .catalogs()
                .lookup(
                    new TableRequest(
                        name, settings.caseSensitive(), read, context, context.deadline()))
                .map(
                    entry ->
                        !read.isEmpty() && entry instanceof Table table
                            ? table.withReadOptions(read)
                            : entry));
  }
}
