package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.context.AnalyzerSettings;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.name.Spelling;
import dev.fixpoint.sql.command.NamespaceCommand;
import dev.fixpoint.sql.command.Visibility;
import dev.fixpoint.sql.parser.ParsedStatement;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.IdentityHashMap;

/**
 * What a session has made, in front of the planner's catalogs, which it never changes, and the
 * schema that the session is in.
 */
public final class SessionCatalog {
  private static final String GLOBAL_TEMPORARY_SCHEMA = "global_temp";

  private final MemoryCatalog temporary = new MemoryCatalog("");
  private final MemoryCatalog stored = new MemoryCatalog();
  private final IdentityHashMap<Table, StoredTable> tables = new IdentityHashMap<>();
  private final ViewOutlines outlines = new ViewOutlines();
  private final Array<Catalog> catalogs;
  private final SessionAccess access;
  private final AnalyzerSettings settings;
  private final Configuration configuration;
  private String currentCatalog = TableName.DEFAULT_CATALOG;
  private String currentSchema = TableName.DEFAULT_SCHEMA;

  public SessionCatalog(AnalyzerSettings shared) {
    this.catalogs = Array.<Catalog>of(temporary, stored).appendAll(shared.catalogs());
    this.access = new SessionAccess(shared.accessControl());
    this.settings = shared.withCatalogs(catalogs).withAccessControl(access.forQueries());
    this.configuration = new Configuration(shared.coercion().settings());
  }

  public Configuration configuration() {
    return configuration;
  }

  boolean isCaseSensitive() {
    return configuration.settings().isCaseSensitive();
  }

  /** The planner's settings, with the session's catalogs in front of its own. */
  public AnalyzerSettings settings() {
    return settings;
  }

  /** Like {@link #settings}, but a view that is known to be sound shows as a table. */
  AnalyzerSettings outlinedSettings() {
    return settings.withCatalogs(outlines.catalogs().appendAll(catalogs));
  }

  public MemoryCatalog stored() {
    return stored;
  }

  public QueryContext withDefaults(QueryContext context) {
    return context
        .withDefaults(currentCatalog, currentSchema)
        .withSettings(configuration.over(context.settings()));
  }

  /** The tables and views that a name without a qualifier can mean. */
  public Array<CatalogEntry> visibleEntries() {
    return entriesOf("", "")
        .appendAll(entriesOf(currentCatalog, currentSchema))
        .distinctBy(entry -> keyOf(entry.name().name()));
  }

  private Array<CatalogEntry> entriesOf(String catalog, String schema) {
    return named(catalog)
        .flatMap(
            each ->
                each.entryNames(schema)
                    .flatMap(name -> each.lookup(schema, name, isCaseSensitive())));
  }

  String keyOf(String name) {
    return isCaseSensitive() ? name : NameIndex.fold(name);
  }

  /** What a name means to a query. */
  Option<CatalogEntry> find(ParsedStatement.Name name) {
    Array<String> parts = name.parts();
    Option<CatalogEntry> found =
        parts.size() > 2
            ? Option.none()
            : find(new TableName("", parts.size() == 2 ? parts.head() : "", parts.last()));
    return found.orElse(() -> find(complete(name)));
  }

  Option<CatalogEntry> find(TableName name) {
    Option<CatalogEntry> found = Option.none();
    for (Catalog catalog : named(name.catalog())) {
      found = found.orElse(() -> catalog.lookup(name.schema(), name.name(), isCaseSensitive()));
    }
    return found;
  }

  CatalogEntry require(ParsedStatement.Name name, QueryContext context) {
    return find(name)
        .getOrElseThrow(
            () ->
                new SqlException(
                    new Diagnostic(
                            "TABLE_OR_VIEW_NOT_FOUND",
                            "there is no table or view `" + name + "`",
                            name.span())
                        .withSuggestions(
                            Spelling.closest(
                                name.toString(),
                                visibleEntries()
                                    .map(CatalogEntry::name)
                                    .filter(each -> access.mayReveal(each, context.user()))
                                    .map(TableName::name)))));
  }

  /** The full name of something new, in a schema that exists and that the session can change. */
  TableName placeOf(ParsedStatement.Name name, Visibility visibility) {
    if (visibility != Visibility.STORED) {
      if (name.parts().size() > 1) {
        throw new SqlException(
            "INVALID_TEMP_OBJ_QUALIFIER",
            "the name of something temporary has one part",
            name.span());
      }
      boolean isGlobal = visibility == Visibility.GLOBAL_TEMPORARY;
      return new TableName("", isGlobal ? GLOBAL_TEMPORARY_SCHEMA : "", name.parts().head());
    }
    TableName full = complete(name);
    requireOwn(full.catalog(), name);
    requireSchema(full.catalog(), full.schema(), name);
    return new TableName(stored.name(), keyOf(full.schema()), full.name());
  }

  private TableName complete(ParsedStatement.Name name) {
    Array<String> parts = name.parts();
    return new TableName(
        catalogOf(name, 2),
        parts.size() == 1 ? currentSchema : parts.get(parts.size() - 2),
        parts.last());
  }

  /** The catalog of a name that has so many parts below its catalog, if it is written in full. */
  private String catalogOf(ParsedStatement.Name name, int lowerParts) {
    Array<String> parts = name.parts();
    if (parts.size() <= lowerParts) {
      return currentCatalog;
    }
    if (parts.size() > lowerParts + 1 || parts.head().isEmpty() || named(parts.head()).isEmpty()) {
      String catalog = String.join(".", parts.dropRight(lowerParts));
      throw new SqlException(
          "REQUIRES_SINGLE_PART_NAMESPACE", "`" + catalog + "` is not a catalog", name.span());
    }
    return named(parts.head()).head().name();
  }

  void put(View view, String creator) {
    replace(view);
    access.addView(view.name(), creator);
    outlines.add(view);
  }

  void put(StoredTable table) {
    replace(table.table());
    tables.put(table.table(), table);
  }

  /** Where case counts, a new name could otherwise take the place of one that differs in it. */
  void requireNoOtherSpelling(TableName name, ParsedStatement.Name written) {
    Option<CatalogEntry> other = homeOf(name).lookup(name.schema(), name.name(), false);
    if (other.isDefined()) {
      throw SqlException.unsupported(
              "a name that differs only in letter case from `" + other.get().name() + "`")
          .orAt(written.span());
    }
  }

  private void replace(CatalogEntry entry) {
    forget(entry.name());
    homeOf(entry.name()).put(entry);
  }

  /** None if the table is another catalog's. */
  Option<StoredTable> ownContentsOf(Table table) {
    return Option.of(tables.get(table));
  }

  StoredTable contentsOf(Table table, ParsedStatement.Name name) {
    StoredTable contents = tables.get(table);
    if (contents == null) {
      throw notOwn(name);
    }
    return contents;
  }

  void requireOwn(CatalogEntry entry, ParsedStatement.Name name) {
    TableName full = entry.name();
    if (homeOf(full).lookup(full.schema(), full.name(), false).getOrNull() != entry) {
      throw notOwn(name);
    }
  }

  void forget(TableName name) {
    for (CatalogEntry entry : homeOf(name).lookup(name.schema(), name.name(), false)) {
      tables.remove(entry);
      access.forget(entry.name());
      outlines.clear();
    }
    homeOf(name).remove(name.schema(), name.name());
  }

  Option<StoredFunction> findFunction(TableName name) {
    return named(name.catalog())
        .flatMap(each -> each.lookupFunction(name.schema(), name.name()))
        .headOption();
  }

  /** A view of another catalog may rely on that catalog's function, so a session cannot hide it. */
  private void requireOwnFunction(TableName name) {
    if (findFunction(name).isDefined()
        && homeOf(name).lookupFunction(name.schema(), name.name()).isEmpty()) {
      throw SqlException.unsupported(
          "changing the function `" + name + "` in a catalog that is not the session's own");
    }
  }

  void putFunction(StoredFunction function) {
    requireOwnFunction(function.name());
    homeOf(function.name()).putFunction(function);
    outlines.clear();
  }

  void removeFunction(TableName name) {
    requireOwnFunction(name);
    homeOf(name).removeFunction(name.schema(), name.name());
    outlines.clear();
  }

  private MemoryCatalog homeOf(TableName name) {
    return name.catalog().isEmpty() ? temporary : stored;
  }

  void createDatabase(NamespaceCommand.Create statement) {
    ParsedStatement.Name name = statement.name();
    String schema = keyOf(name.parts().last());
    requireOwn(catalogOf(name, 1), name);
    if (schema.equalsIgnoreCase(GLOBAL_TEMPORARY_SCHEMA) || schema.isEmpty()) {
      throw new SqlException(
          "RESERVED_DATABASE_NAME", "`" + schema + "` is where temporary views are", name.span());
    }
    if (!hasSchema(stored.name(), schema)) {
      stored.createSchema(schema);
    } else if (!statement.ifNotExists()) {
      throw new SqlException(
          "SCHEMA_ALREADY_EXISTS", "there is a database `" + name + "` already", name.span());
    }
  }

  void dropDatabase(NamespaceCommand.Drop statement) {
    ParsedStatement.Name name = statement.name();
    String catalog = catalogOf(name, 1);
    String schema = name.parts().last();
    if (statement.ifExists() && !hasSchema(catalog, schema)) {
      return;
    }
    requireSchema(catalog, schema, name);
    if (schema.equalsIgnoreCase(TableName.DEFAULT_SCHEMA)) {
      throw SqlException.unsupported("dropping the default database").orAt(name.span());
    }
    if (named(catalog).exists(each -> each != stored && hasSchema(each, schema))) {
      throw notOwn(name);
    }
    Array<String> entries = stored.entryNames(schema);
    if (!statement.cascade() && !entries.isEmpty()) {
      throw new SqlException(
          "SCHEMA_NOT_EMPTY",
          "`" + name + "` holds tables or views; CASCADE drops them too",
          name.span());
    }
    entries.forEach(entry -> forget(new TableName(catalog, schema, entry)));
    stored.dropSchema(schema);
  }

  /** Goes to a schema, or to the default schema of another catalog. */
  void use(ParsedStatement.Name name) {
    String last = name.parts().last();
    if (name.parts().size() == 1 && !last.isEmpty() && !named(last).isEmpty()) {
      String catalog = named(last).head().name();
      currentSchema = catalog.equals(currentCatalog) ? currentSchema : TableName.DEFAULT_SCHEMA;
      currentCatalog = catalog;
      return;
    }
    String catalog = catalogOf(name, 1);
    // A catalog need not list its schemas, and then any of them may exist.
    if (named(catalog).forAll(each -> !each.schemaNames().isEmpty())) {
      requireSchema(catalog, last, name);
    }
    currentCatalog = catalog;
    currentSchema = last;
  }

  private void requireSchema(String catalog, String schema, ParsedStatement.Name name) {
    if (!hasSchema(catalog, schema)) {
      throw new SqlException(
          new Diagnostic("SCHEMA_NOT_FOUND", "there is no database `" + schema + "`", name.span())
              .withSuggestions(
                  Spelling.closest(
                      schema, named(catalog).flatMap(Catalog::schemaNames).distinct())));
    }
  }

  private boolean hasSchema(String catalog, String schema) {
    return named(catalog).exists(each -> hasSchema(each, schema));
  }

  private boolean hasSchema(Catalog catalog, String schema) {
    return catalog == stored
        ? stored.hasSchema(schema)
        : catalog.schemaNames().exists(each -> keyOf(each).equals(keyOf(schema)));
  }

  private void requireOwn(String catalog, ParsedStatement.Name name) {
    if (!catalog.equals(stored.name())) {
      throw notOwn(name);
    }
  }

  private static SqlException notOwn(ParsedStatement.Name name) {
    return SqlException.unsupported(
            "changing `" + name + "` in a catalog that is not the session's own")
        .orAt(name.span());
  }

  private Array<Catalog> named(String catalog) {
    return catalogs.filter(each -> keyOf(each.name()).equals(keyOf(catalog)));
  }
}
