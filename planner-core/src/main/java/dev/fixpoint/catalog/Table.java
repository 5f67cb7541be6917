package dev.fixpoint.catalog;

import dev.fixpoint.name.NameIndex;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.type.UnknownType;
import io.vavr.Lazy;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table's columns and keys, what its engine wants to find again in a plan, and its rows. */
public final class Table implements CatalogEntry {
  /**
   * A field of PARTITIONED BY.
   *
   * @param columns one column, unless there is a transform
   * @param transform such as {@code bucket(16, id)}
   */
  public record PartitionField(Array<String> columns, Option<String> transform) {
    public static PartitionField of(String column) {
      return new PartitionField(Array.of(column), Option.none());
    }

    @Override
    public String toString() {
      return transform.getOrElse(columns::head);
    }
  }

  /** A CHECK constraint: a write fails if the condition, which is SQL, is false for a row. */
  public record Check(String name, String sql) {}

  /**
   * Promises that a row without NULL in these columns has a row of the parent with the same values.
   *
   * @param parentColumns in the order of the columns; empty for the parent's first unique key
   */
  public record ForeignKey(Array<String> columns, TableName parent, Array<String> parentColumns) {}

  private static final Lazy<Option<TableStatistics>> NO_STATISTICS = Lazy.of(Option::none);

  private final TableName name;
  private final Array<TableColumn> columns;
  private final Array<Array<String>> uniqueKeys;
  private final Array<PartitionField> partitioning;
  private final Array<Check> checks;
  private final Array<ForeignKey> foreignKeys;
  private final Map<String, String> properties;
  private final Option<Object> handle;
  private final Iterable<? extends List<@Nullable Object>> rows;
  private final Lazy<Option<TableStatistics>> statistics;
  private final ReadOptions readOptions;
  private @Nullable NameIndex columnIndex;

  /** A table's parts, while one of them is being changed. */
  private static final class Parts {
    TableName name;
    Array<TableColumn> columns;
    Array<Array<String>> uniqueKeys = Array.empty();
    Array<PartitionField> partitioning = Array.empty();
    Array<Check> checks = Array.empty();
    Array<ForeignKey> foreignKeys = Array.empty();
    Map<String, String> properties = Map.of();
    Option<Object> handle = Option.none();
    Iterable<? extends List<@Nullable Object>> rows = List.of();

    Lazy<Option<TableStatistics>> statistics = NO_STATISTICS;
    ReadOptions readOptions = ReadOptions.NONE;

    Parts(TableName name, Array<TableColumn> columns) {
      this.name = name;
      this.columns = columns;
    }
  }

  private Table(Parts parts) {
    this.name = parts.name;
    this.columns = parts.columns;
    this.uniqueKeys = parts.uniqueKeys;
    this.partitioning = parts.partitioning;
    this.checks = parts.checks;
    this.foreignKeys = parts.foreignKeys;
    this.properties = parts.properties;
    this.handle = parts.handle;
    this.rows = parts.rows;
    this.statistics = parts.statistics;
    this.readOptions = parts.readOptions;
  }

  private Table with(Consumer<Parts> change) {
    Parts parts = new Parts(name, columns);
    parts.uniqueKeys = uniqueKeys;
    parts.partitioning = partitioning;
    parts.checks = checks;
    parts.foreignKeys = foreignKeys;
    parts.properties = properties;
    parts.handle = handle;
    parts.rows = rows;
    parts.statistics = statistics;
    parts.readOptions = readOptions;
    change.accept(parts);
    return new Table(parts);
  }

  /** A table without keys, properties or rows. */
  public static Table of(TableName name, Array<TableColumn> columns) {
    return new Table(new Parts(name, columns));
  }

  public static Table of(TableName name, TableColumn... columns) {
    return of(name, Array.of(columns));
  }

  public Table withStatistics(TableStatistics known) {
    return withStatistics(() -> Option.some(known));
  }

  /** Has the statistics fetched once, when the optimizer first needs them. Analysis never does. */
  public Table withStatistics(Supplier<Option<TableStatistics>> fetch) {
    return with(parts -> parts.statistics = Lazy.of(fetch));
  }

  public Option<TableStatistics> statistics() {
    return statistics.get();
  }

  public Table withName(TableName newName) {
    return with(parts -> parts.name = newName);
  }

  /** The same table with other columns, which its keys, partitioning and rows must still fit. */
  public Table withColumns(Array<TableColumn> newColumns) {
    return with(parts -> parts.columns = newColumns);
  }

  /**
   * Promises that no two rows agree in all these columns, where NULL agrees with NULL. The
   * optimizer relies on it.
   */
  public Table withUniqueKey(Array<String> columnNames) {
    requireColumns(columnNames);
    return with(parts -> parts.uniqueKeys = uniqueKeys.append(columnNames));
  }

  public Table withoutUniqueKeys() {
    return with(parts -> parts.uniqueKeys = Array.empty());
  }

  /** Sets the fields that INSERT's PARTITION clause can name, and that an overwrite goes by. */
  public Table withPartitioning(Array<PartitionField> fields) {
    requireColumns(
        fields.filter(field -> field.transform().isEmpty()).flatMap(PartitionField::columns));
    return with(parts -> parts.partitioning = fields);
  }

  public Table withChecks(Array<Check> constraints) {
    return with(parts -> parts.checks = constraints);
  }

  /**
   * Replaces the foreign keys. The comparison of queries relies on them; the optimizer does not.
   */
  public Table withForeignKeys(Array<ForeignKey> keys) {
    keys.forEach(key -> requireColumns(key.columns()));
    return with(parts -> parts.foreignKeys = keys);
  }

  private void requireColumns(Array<String> columnNames) {
    for (String column : columnNames) {
      if (!positionsOf(column).exists(i -> columns.get(i).name().equals(column))) {
        throw new IllegalArgumentException(name + " has no column " + column);
      }
    }
  }

  /** Sets a property, such as a storage format, which a plan carries for the engine. */
  public Table withProperty(String key, String value) {
    Map<String, String> more = new LinkedHashMap<>(properties);
    more.put(key, value);
    return withProperties(more);
  }

  /** Replaces all properties. */
  public Table withProperties(Map<String, String> all) {
    return with(parts -> parts.properties = Collections.unmodifiableMap(new LinkedHashMap<>(all)));
  }

  /** Attaches the engine's own object, to be found again at each {@code Relation} of this table. */
  public Table withHandle(Object engineHandle) {
    return with(parts -> parts.handle = Option.some(engineHandle));
  }

  /**
   * Gives the interpreter rows to read, each with one value for each column, of the class that
   * {@link dev.fixpoint.type.TypeKind} gives for its type. They are iterated anew for each scan.
   */
  public Table withRows(Iterable<? extends List<@Nullable Object>> newRows) {
    return with(parts -> parts.rows = newRows);
  }

  /** Makes the interpreter refuse to read the table; its message names what is described here. */
  public Table withUnknownRows(String description) {
    return withRows(new UnknownRows(description));
  }

  /** The table as one scan reads it. The analyzer sets this after the catalog has answered. */
  public Table withReadOptions(ReadOptions read) {
    return with(parts -> parts.readOptions = read);
  }

  /**
   * The time travel and the options of the scan that holds this table. An engine must obey them.
   */
  public ReadOptions readOptions() {
    return readOptions;
  }

  /** A key that is equal for tables with the same definition, handles and listed rows. */
  public Object identity() {
    return new TableIdentity(this);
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

  public Array<PartitionField> partitioning() {
    return partitioning;
  }

  /** The fields of the partitioning that are plain columns. */
  public Array<String> partitionColumns() {
    return partitioning
        .filter(field -> field.transform().isEmpty())
        .flatMap(PartitionField::columns);
  }

  /**
   * Whether its columns are only those that a script has been seen to use. One of them, {@code *},
   * then stands for all the others.
   */
  public boolean isAssumed() {
    return positionsOf("*").exists(position -> columns.get(position).type() instanceof UnknownType);
  }

  public Array<Check> checks() {
    return checks;
  }

  public Array<ForeignKey> foreignKeys() {
    return foreignKeys;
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
