package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.context.AnalyzerSettings;
import dev.fixpoint.analyzer.context.CatalogDirectory;
import dev.fixpoint.analyzer.context.TableAssumptions;
import dev.fixpoint.catalog.Caller;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogChange;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.TableRequest;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.sql.command.Visibility;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.Names;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;

/**
 * The tables and views that a session has made, in front of the planner's catalogs, which it never
 * changes. It completes names from the catalog and the schema that the session is in.
 */
public final class SessionCatalog {
  static final String GLOBAL_TEMPORARY_SCHEMA = "global_temp";

  private final SessionDirectory directory;
  private final IdentityHashMap<Table, StoredTable> tables = new IdentityHashMap<>();
  private final ViewOutlines outlines = new ViewOutlines();
  private final SessionAccess access;
  private final AnalyzerSettings settings;
  private final Databases databases;
  private final Configuration configuration;
  private Consumer<CatalogChange> listener = change -> {};

  public SessionCatalog(AnalyzerSettings shared) {
    this.directory = new SessionDirectory(shared.catalogs().all());
    this.access = new SessionAccess(shared.accessControl());
    this.settings = shared.withCatalogs(directory).withAccessControl(access.forQueries());
    this.databases = new Databases(directory);
    this.configuration = new Configuration(shared.coercion().settings(), databases::noteSetting);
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
    return assumesTables() ? settings : settings.withCatalogs(outlines.before(directory));
  }

  /** From now on, a table or a database that nobody has is made up. */
  public void assumeTables() {
    directory.assumeWith(new AssumedTables(this));
  }

  boolean assumesTables() {
    return directory.assumptions().isDefined();
  }

  public void listen(Consumer<CatalogChange> changes) {
    listener = listener.andThen(changes);
  }

  /** Tells of a change that has succeeded. */
  void announce(CatalogChange change) {
    if (!(change instanceof CatalogChange.Emptied || change instanceof CatalogChange.Loaded)) {
      forgetForeignKeysTo(change.table().name());
    }
    listener.accept(change);
  }

  /** A foreign key is kept only while its parent and the parent's columns keep their names. */
  private void forgetForeignKeysTo(TableName parent) {
    for (StoredTable child : List.copyOf(tables.values())) {
      Array<Table.ForeignKey> keys = child.table().foreignKeys();
      if (keys.exists(key -> key.parent().equals(parent))) {
        put(
            child.relabelled(
                child.table().withForeignKeys(keys.reject(key -> key.parent().equals(parent)))));
      }
    }
  }

  void drop(TableName name) {
    Option<CatalogEntry> entry = ownEntry(name);
    forget(name);
    if (entry.getOrNull() instanceof Table table) {
      announce(new CatalogChange.Dropped(table));
    }
  }

  public MemoryCatalog stored() {
    return directory.stored();
  }

  SessionDirectory directory() {
    return directory;
  }

  Databases databases() {
    return databases;
  }

  SessionAccess access() {
    return access;
  }

  public QueryContext withDefaults(QueryContext context) {
    return configuration
        .withWidgets(context)
        .withDefaults(databases.currentCatalog(), databases.currentSchema())
        .withSettings(configuration.over(context.settings()));
  }

  /** The tables and views that a name without a qualifier can mean. */
  public Array<CatalogEntry> visibleEntries() {
    return entriesOf("", "")
        .appendAll(entriesOf(databases.currentCatalog(), databases.currentSchema()))
        .distinctBy(entry -> keyOf(entry.name().name()));
  }

  Array<CatalogEntry> entriesOf(String catalog, String schema) {
    return directory
        .named(catalog, false)
        .flatMap(each -> CatalogDirectory.asking(each, () -> each.entryNames(schema)))
        .distinct()
        .flatMap(name -> find(new TableName(catalog, schema, name)));
  }

  String keyOf(String name) {
    return isCaseSensitive() ? name : NameIndex.fold(name);
  }

  /** What a name means to a query. */
  Option<CatalogEntry> find(Name name, QueryContext context) {
    Array<String> parts = name.parts();
    Option<CatalogEntry> found = CatalogDirectory.temporaryReadingOf(parts).flatMap(this::find);
    for (TableName reading : readingsOf(name)) {
      found =
          found.orElse(
              () ->
                  directory.lookup(
                      new TableRequest(
                          reading,
                          isCaseSensitive(),
                          ReadOptions.NONE,
                          context,
                          context.deadline())));
    }
    return found;
  }

  Option<CatalogEntry> find(TableName name) {
    return directory.lookup(
        new TableRequest(name, isCaseSensitive(), ReadOptions.NONE, Caller.NONE, Deadline.NONE));
  }

  CatalogEntry require(Name name, QueryContext context) {
    for (TableAssumptions assumptions : directory.assumptions()) {
      if (find(name, context).isEmpty()) {
        assumptions.requestTable(Array.ofAll(readingsOf(name)).last());
        assumptions.grant();
      }
    }
    return find(name, context).getOrElseThrow(() -> notFound(name, context));
  }

  /** The name of the table that a written name means, or would mean if there were one. */
  TableName fullNameOf(Name name) {
    Array<TableName> readings = Array.ofAll(readingsOf(name));
    return readings
        .flatMap(this::find)
        .map(CatalogEntry::name)
        .headOption()
        .getOrElse(readings.last());
  }

  /** The table of a name that must not be a view's. */
  Table requireTable(Name name, QueryContext context) {
    if (require(name, context) instanceof Table table) {
      return table;
    }
    throw new SqlException("EXPECT_TABLE_NOT_VIEW", "`" + name + "` is a view", name.span());
  }

  private SqlException notFound(Name name, QueryContext context) {
    requireOneNamespace(readingsOf(name).get(0), name);
    Array<String> known =
        visibleEntries()
            .map(CatalogEntry::name)
            .filter(each -> access.mayReveal(each, context.user()))
            .map(TableName::name);
    return new SqlException(
        new Diagnostic(
                "TABLE_OR_VIEW_NOT_FOUND", "there is no table or view `" + name + "`", name.span())
            .withSuggestions(Misspellings.closest(name.toString(), known)));
  }

  /** The full name of something new, in a schema that exists and that the session can change. */
  TableName placeOf(Name name, Visibility visibility) {
    if (visibility != Visibility.STORED) {
      if (name.parts().size() > 1
          && !(visibility == Visibility.TEMPORARY
              && Names.isSessionQualifier(name.parts().init()))) {
        throw new SqlException(
            "INVALID_TEMP_OBJ_QUALIFIER",
            "the name of something temporary has one part",
            name.span());
      }
      boolean isGlobal = visibility == Visibility.GLOBAL_TEMPORARY;
      return new TableName("", isGlobal ? GLOBAL_TEMPORARY_SCHEMA : "", name.last());
    }
    databases.assumeCatalogOf(name.parts().init());
    Array<TableName> readings = Array.ofAll(readingsOf(name));
    if (PathTables.isPath(readings.last())) {
      return new TableName(
          TableName.DEFAULT_CATALOG, NameIndex.fold(readings.last().schema()), name.last());
    }
    TableName full =
        readings
            .find(each -> directory.hasSchema(each.catalog(), each.schema()))
            .getOrElse(readings.last());
    requireOneNamespace(full, name);
    MemoryCatalog home = directory.own(full.catalog()).getOrElseThrow(() -> notOwn(name));
    databases.requireSchema(home.name(), full.schema(), name);
    return new TableName(home.name(), full.namespace().map(this::keyOf), full.name());
  }

  private List<TableName> readingsOf(Name name) {
    return directory.readingsOf(
        name.parts(), databases.currentCatalog(), databases.currentSchema(), isCaseSensitive());
  }

  private static void requireOneNamespace(TableName full, Name written) {
    try {
      CatalogDirectory.requireOneNamespace(full, written.parts());
    } catch (SqlException e) {
      throw e.orAt(written.span());
    }
  }

  void put(View view, String creator) {
    forget(view.name());
    homeOf(view.name()).put(view);
    access.addView(view.name(), creator);
    outlines.add(view);
  }

  void put(StoredTable given) {
    StoredTable contents =
        given.table().isAssumed() ? given.relabelled(AssumedTables.marked(given.table())) : given;
    Table table = contents.table();
    forget(table.name());
    if (!PathTables.isPath(table.name())) {
      homeOf(table.name()).put(table);
    }
    directory.paths().put(table);
    tables.put(table, contents);
  }

  /** Where case counts, a new name could otherwise take the place of one that differs in it. */
  void requireNoOtherSpelling(TableName name, Name written) {
    Option<CatalogEntry> other = ownEntry(name);
    if (other.isDefined()) {
      throw SqlException.unsupported(
              "a name that differs only in letter case from `" + other.get().name() + "`")
          .orAt(written.span());
    }
  }

  /** None if the table is another catalog's. */
  Option<StoredTable> ownContentsOf(Table table) {
    return Option.of(tables.get(table));
  }

  void requireOwn(CatalogEntry entry, Name name) {
    if (ownEntry(entry.name()).getOrNull() != entry) {
      throw notOwn(name);
    }
  }

  void forget(TableName name) {
    for (CatalogEntry entry : ownEntry(name)) {
      if (entry instanceof Table table) {
        tables.remove(table);
        directory.paths().remove(table);
      }
      access.forget(entry.name());
      outlines.clear();
      homeOf(entry.name()).remove(entry.name().schema(), entry.name().name());
    }
  }

  private Option<CatalogEntry> ownEntry(TableName name) {
    Option<? extends Catalog> home =
        PathTables.isPath(name) ? Option.some(directory.paths()) : directory.own(name.catalog());
    return home.flatMap(catalog -> catalog.lookup(name.schema(), name.name(), false));
  }

  Option<StoredFunction> findFunction(TableName name) {
    return directory
        .named(name.catalog(), false)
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
    return directory.own(name.catalog()).get();
  }

  static SqlException notOwn(Name name) {
    return SqlException.unsupported(
            "changing `" + name + "` in a catalog that is not the session's own")
        .orAt(name.span());
  }
}
