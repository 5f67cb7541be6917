package dev.fixpoint.sql.session;

import dev.fixpoint.analyzer.context.CatalogDirectory;
import dev.fixpoint.analyzer.context.TableAssumptions;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.TableRequest;
import dev.fixpoint.catalog.TimeTravel;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.NameIndex;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The catalogs of a session: those that it can change, and behind them the planner's. */
final class SessionDirectory implements CatalogDirectory {
  private static final Pattern ICEBERG_VERSION = Pattern.compile("(?:branch|tag|snapshot_id)_(.+)");
  private static final Pattern ICEBERG_METADATA =
      Pattern.compile(
          "(?i)history|snapshots|refs|partitions|changes|position_deletes|metadata_log_entries|(?:all_)?(?:entries|manifests|(?:data_|delete_)?files)");

  private final MemoryCatalog temporary = new MemoryCatalog("");
  private final MemoryCatalog stored = new MemoryCatalog();
  private final PathTables paths = new PathTables();
  private final Map<String, MemoryCatalog> declared = new LinkedHashMap<>();
  private final Array<Catalog> shared;
  private volatile Array<Catalog> all;
  private Option<TableAssumptions> assumptions = Option.none();

  SessionDirectory(Array<Catalog> shared) {
    this.shared = shared;
    this.all = Array.of(temporary, paths, stored).appendAll(shared);
  }

  @Override
  public Array<Catalog> all() {
    return all;
  }

  @Override
  public Option<TableAssumptions> assumptions() {
    return assumptions;
  }

  /** Iceberg's {@code db.t.branch_audit} and {@code db.t.tag_v1} are versions of {@code db.t}. */
  @Override
  public Option<CatalogEntry> lookup(TableRequest request) {
    Option<CatalogEntry> entry = CatalogDirectory.super.lookup(request);
    TableName name = request.name();
    if (entry.isDefined() || name.namespace().size() < 2) {
      return entry;
    }
    Matcher version = ICEBERG_VERSION.matcher(name.name());
    TableName whole =
        new TableName(name.catalog(), name.namespace().init(), name.namespace().last());
    if (!(CatalogDirectory.super.lookup(TableRequest.of(whole)).getOrNull() instanceof Table table)
        || !table.properties().getOrDefault("provider", "").equalsIgnoreCase("iceberg")) {
      return entry;
    }
    if (ICEBERG_METADATA.matcher(name.name()).matches() && assumptions.isEmpty()) {
      throw SqlException.unsupported("Iceberg's metadata table `" + name.name() + "`");
    }
    if (!version.matches()) {
      return entry;
    }
    ReadOptions read =
        new ReadOptions(
            Option.some(new TimeTravel.Version(version.group(1))), request.read().options());
    return CatalogDirectory.super
        .lookup(
            new TableRequest(
                whole, request.caseSensitive(), read, request.caller(), request.deadline()))
        .map(found -> ((Table) found).withReadOptions(read));
  }

  void assumeWith(TableAssumptions maker) {
    assumptions = Option.some(maker);
  }

  /** The session's part of {@code spark_catalog}. */
  MemoryCatalog stored() {
    return stored;
  }

  PathTables paths() {
    return paths;
  }

  /** The catalog of this name that the session can change. */
  Option<MemoryCatalog> own(String name) {
    if (name.isEmpty() || name.equalsIgnoreCase(stored.name())) {
      return Option.some(name.isEmpty() ? temporary : stored);
    }
    return Option.of(declared.get(NameIndex.fold(name)));
  }

  boolean isDeclared(String name) {
    return declared.containsKey(NameIndex.fold(name));
  }

  /** Adds an empty catalog, unless there is one of that name. */
  void declare(String name) {
    if (named(name, false).isEmpty()) {
      MemoryCatalog catalog = new MemoryCatalog(name);
      catalog.createSchema(TableName.DEFAULT_SCHEMA);
      declared.put(NameIndex.fold(name), catalog);
      all = all.append(catalog);
    }
  }

  void drop(MemoryCatalog catalog) {
    declared.values().remove(catalog);
    all = all.remove(catalog);
  }

  /** Whether one of the planner's catalogs of this name has the schema. */
  boolean isShared(String catalog, String schema) {
    return named(catalog, false)
        .filter(shared::contains)
        .exists(each -> schemasOf(each).exists(schema::equalsIgnoreCase));
  }

  boolean hasSchema(String catalog, String schema) {
    return own(catalog).exists(each -> each.hasSchema(schema)) || isShared(catalog, schema);
  }

  Array<String> schemasOf(String catalog) {
    return named(catalog, false).flatMap(SessionDirectory::schemasOf).distinct();
  }

  /** A catalog need not list its schemas, and then any of them may exist. */
  boolean listsSchemasOf(String catalog) {
    return named(catalog, false)
        .filter(shared::contains)
        .forAll(each -> !schemasOf(each).isEmpty());
  }

  private static Array<String> schemasOf(Catalog catalog) {
    return CatalogDirectory.asking(catalog, catalog::schemaNames);
  }
}
