package dev.fixpoint.sql.session;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.TableRequest;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.name.StorageFormats;
import io.vavr.control.Option;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds tables by a format and a path, as in {@code delta.`/data/orders`}: those that were created
 * under such a name, and those that have that LOCATION.
 */
final class PathTables implements Catalog {
  /** Each catalog holds one table, since paths that differ in letter case are different. */
  private record Place(TableName table, MemoryCatalog holder) {}

  private final Map<String, Place> places = new ConcurrentHashMap<>();

  static boolean isPath(TableName name) {
    return StorageFormats.isPath(name.schema(), name.name());
  }

  @Override
  public String name() {
    return TableName.DEFAULT_CATALOG;
  }

  @Override
  public Option<CatalogEntry> lookup(String format, String path, boolean caseSensitive) {
    return lookup(TableRequest.of(new TableName(name(), format, path)));
  }

  @Override
  public Option<CatalogEntry> lookup(TableRequest request) {
    Place place =
        isPath(request.name())
            ? places.get(keyOf(request.name().schema(), request.name().name()))
            : null;
    return place == null
        ? Option.none()
        : place
            .holder()
            .lookup(
                new TableRequest(
                    place.table(), false, request.read(), request.caller(), request.deadline()));
  }

  void put(Table table) {
    keyOf(table)
        .forEach(
            key ->
                places.put(
                    key,
                    new Place(table.name(), new MemoryCatalog(table.name().catalog()).put(table))));
  }

  void remove(Table table) {
    keyOf(table)
        .forEach(
            key ->
                places.computeIfPresent(
                    key, (same, place) -> place.table().equals(table.name()) ? null : place));
  }

  /** The path in a table's clauses. */
  static Option<String> locationIn(Map<String, String> properties) {
    return Option.of(properties.getOrDefault("location", properties.get("path")));
  }

  private static Option<String> keyOf(Table table) {
    TableName name = table.name();
    if (isPath(name)) {
      return Option.some(keyOf(name.schema(), name.name()));
    }
    return locationIn(table.properties())
        .filter(path -> !Entries.isTemporary(name))
        .map(path -> keyOf(table.properties().getOrDefault("provider", "parquet"), path));
  }

  private static String keyOf(String format, String path) {
    return NameIndex.fold(format)
        + ':'
        + (path.endsWith("/") ? path.substring(0, path.length() - 1) : path);
  }
}
