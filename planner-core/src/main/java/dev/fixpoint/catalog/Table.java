package dev.fixpoint.catalog;

import dev.fixpoint.name.NameIndex;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's columns and keys, what its engine wants to find again in a plan, and its rows. */
public final class Table implements CatalogEntry {
  private final TableName name;
  private final Array<TableColumn> columns;
  private final Array<Array<String>> uniqueKeys;
  private final Map<String, String> properties;
  private final Option<Object> handle;
  private final Iterable<? extends List<@Nullable Object>> rows;
  private @Nullable NameIndex columnIndex;

  private Table(
      TableName name,
      Array<TableColumn> columns,
      Array<Array<String>> uniqueKeys,
      Map<String, String> properties,
      Option<Object> handle,
      Iterable<? extends List<@Nullable Object>> rows) {
    this.name = name;
    this.columns = columns;
    this.uniqueKeys = uniqueKeys;
    this.properties = properties;
    this.handle = handle;
    this.rows = rows;
  }

  /** A table without keys, properties or rows. */
  public static Table of(TableName name, Array<TableColumn> columns) {
    return new Table(name, columns, Array.empty(), Map.of(), Option.none(), List.of());
  }

  public static Table of(TableName name, TableColumn... columns) {
    return of(name, Array.of(columns));
  }

  /**
   * Promises that no two rows agree in all these columns, where NULL agrees with NULL. The
   * optimizer relies on it.
   */
  public Table withUniqueKey(Array<String> columnNames) {
    for (String column : columnNames) {
      if (!columns.exists(declared -> declared.name().equals(column))) {
        throw new IllegalArgumentException(name + " has no column " + column);
      }
    }
    return new Table(name, columns, uniqueKeys.append(columnNames), properties, handle, rows);
  }

  /** Sets a property, such as a storage format, which a plan carries for the engine. */
  public Table withProperty(String key, String value) {
    Map<String, String> more = new LinkedHashMap<>(properties);
    more.put(key, value);
    return new Table(name, columns, uniqueKeys, Collections.unmodifiableMap(more), handle, rows);
  }

  /** Attaches the engine's own object, to be found again at each {@code Relation} of this table. */
  public Table withHandle(Object engineHandle) {
    return new Table(name, columns, uniqueKeys, properties, Option.some(engineHandle), rows);
  }

  /**
   * Gives the interpreter rows to read, each with one value for each column, of the class that
   * {@link dev.fixpoint.type.TypeKind} gives for its type. They are iterated anew for each scan.
   */
  public Table withRows(Iterable<? extends List<@Nullable Object>> newRows) {
    return new Table(name, columns, uniqueKeys, properties, handle, newRows);
  }

  @Override
  public TableName name() {
    return name;
  }

  public Array<TableColumn> columns() {
    return columns;
  }

  /** The positions of the columns that have a name in any letter case. */
  public Array<Integer> positionsOf(String columnName) {
    NameIndex index = columnIndex;
    if (index == null) {
      index = new NameIndex(columns.map(TableColumn::name));
      columnIndex = index;
    }
    return index.positionsOf(columnName);
  }

  public Array<Array<String>> uniqueKeys() {
    return uniqueKeys;
  }

  public Map<String, String> properties() {
    return properties;
  }

  /** The engine's own object for this table. Fixpoint only carries it. */
  public Option<Object> handle() {
    return handle;
  }

  public Iterable<? extends List<@Nullable Object>> rows() {
    return rows;
  }

  @Override
  public String toString() {
    return name + columns.mkString(" (", ", ", ")");
  }
}
