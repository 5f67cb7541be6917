package dev.fixpoint.catalog;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.name.StorageFormats;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A catalog held in memory, safe to change and read from many threads. Names differ in more than
 * case.
 */
public final class MemoryCatalog implements Catalog {
  private record Schema(
      String name, Map<String, CatalogEntry> entries, Map<String, StoredFunction> functions) {}

  /** Read options that are known to leave a table's rows as they are, in small letters. */
  private static final Set<String> TUNING_OPTIONS =
      Set.of(
          "batch-size",
          "compression",
          "fetchsize",
          "file-open-cost",
          "ignorecorruptfiles",
          "ignoremissingfiles",
          "locality",
          "lookback",
          "mergeschema",
          "split-size",
          "vectorization-enabled");

  private final String name;
  private final Map<String, Schema> schemas = new ConcurrentHashMap<>();

  /** The default catalog, with an empty default schema. */
  public MemoryCatalog() {
    this(TableName.DEFAULT_CATALOG);
    createSchema(TableName.DEFAULT_SCHEMA);
  }

  /** A catalog without schemas. */
  public MemoryCatalog(String name) {
    this.name = name;
  }

  /**
   * Adds a table or view, and its schema if need be. It replaces any whose name differs at most in
   * case. The entry's name should have this catalog's as its first part.
   */
  public MemoryCatalog put(CatalogEntry entry) {
    schemaNamed(entry.name().schema()).entries().put(NameIndex.fold(entry.name().name()), entry);
    return this;
  }

  public void remove(String schema, String entryName) {
    Schema found = schemas.get(NameIndex.fold(schema));
    if (found != null) {
      found.entries().remove(NameIndex.fold(entryName));
    }
  }

  /** Adds a SQL function, and its schema if need be. It replaces any of its name. */
  public MemoryCatalog putFunction(StoredFunction function) {
    schemaNamed(function.name().schema())
        .functions()
        .put(NameIndex.fold(function.name().name()), function);
    return this;
  }

  public void removeFunction(String schema, String functionName) {
    functionsOf(schema).remove(NameIndex.fold(functionName));
  }

  /** The SQL functions of a schema, by name. */
  public Array<StoredFunction> functions(String schema) {
    return Array.ofAll(functionsOf(schema).values()).sortBy(function -> function.name().name());
  }

  @Override
  public Option<StoredFunction> lookupFunction(String schema, String functionName) {
    return Option.of(functionsOf(schema).get(NameIndex.fold(functionName)));
  }

  private Map<String, StoredFunction> functionsOf(String schema) {
    Schema found = schemas.get(NameIndex.fold(schema));
    return found == null ? new HashMap<>() : found.functions();
  }

  public void createSchema(String schema) {
    schemaNamed(schema);
  }

  /** Removes a schema with all that it holds. */
  public void dropSchema(String schema) {
    schemas.remove(NameIndex.fold(schema));
  }

  public boolean hasSchema(String schema) {
    return schemas.containsKey(NameIndex.fold(schema));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Option<CatalogEntry> lookup(String schema, String entryName, boolean caseSensitive) {
    Schema found = schemas.get(NameIndex.fold(schema));
    CatalogEntry entry = found == null ? null : found.entries().get(NameIndex.fold(entryName));
    if (entry == null
        || (caseSensitive
            && !(entry.name().schema().equals(schema) && entry.name().name().equals(entryName)))) {
      return Option.none();
    }
    return Option.some(entry);
  }

  /**
   * Serves namespaces of any depth. It keeps only a table's present state: an earlier one has the
   * same columns, but no keys or NOT NULL, and rows that the interpreter refuses to read.
   */
  @Override
  public Option<CatalogEntry> lookup(TableRequest request) {
    Option<CatalogEntry> entry =
        lookup(request.name().schema(), request.name().name(), request.caseSensitive());
    return request.read().isEmpty()
        ? entry
        : entry.map(
            found -> found instanceof Table table ? readWith(request.read(), table) : found);
  }

  private static Table readWith(ReadOptions read, Table table) {
    String format = table.properties().getOrDefault("provider", "");
    if (read.timeTravel().isDefined() && StorageFormats.isOfFiles(format)) {
      throw new SqlException(
          "UNSUPPORTED_FEATURE.TIME_TRAVEL",
          "`" + table.name() + "` is a " + format + " table, which has no earlier versions");
    }
    if (read.timeTravel().isEmpty()
        && read.options().keySet().stream()
            .map(NameIndex::fold)
            .allMatch(TUNING_OPTIONS::contains)) {
      return table;
    }
    return table
        .withoutUniqueKeys()
        .withChecks(Array.empty())
        .withColumns(table.columns().map(column -> column.withNullable(true)))
        .withUnknownRows("`" + table.name() + "` " + read);
  }

  @Override
  public Array<String> entryNames(String schema) {
    Schema found = schemas.get(NameIndex.fold(schema));
    return found == null
        ? Array.empty()
        : Array.ofAll(found.entries().values()).map(entry -> entry.name().name()).sorted();
  }

  @Override
  public Array<String> schemaNames() {
    return Array.ofAll(schemas.values()).map(Schema::name).sorted();
  }

  private Schema schemaNamed(String schema) {
    return schemas.computeIfAbsent(
        NameIndex.fold(schema),
        key -> new Schema(schema, new ConcurrentHashMap<>(), new ConcurrentHashMap<>()));
  }
}
