package dev.fixpoint.sql.session;

import dev.fixpoint.analyzer.context.OtherColumns;
import dev.fixpoint.analyzer.context.TableAssumptions;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.type.UnknownType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** Makes up the tables that a script names and nobody has declared, column by column. */
final class AssumedTables implements TableAssumptions {
  private final SessionCatalog catalog;
  private final Set<TableName> tables = new LinkedHashSet<>();
  private final Map<TableName, Set<String>> columns = new LinkedHashMap<>();
  private final Map<TableName, Set<String>> guesses = new LinkedHashMap<>();
  private final Map<TableName, Set<String>> partitionColumns = new LinkedHashMap<>();

  AssumedTables(SessionCatalog catalog) {
    this.catalog = catalog;
  }

  /** An assumed table whose {@code *} column tells of this table as it is now. */
  static Table marked(Table table) {
    Array<String> before =
        table.columns().map(TableColumn::name).takeUntil(OtherColumns.NAME::equals);
    return table.withColumns(
        table
            .columns()
            .update(
                before.size(),
                TableColumn.of(OtherColumns.NAME, new OtherColumns(table.name(), before))));
  }

  @Override
  public void requestTable(TableName table) {
    tables.add(table);
  }

  @Override
  public void requestColumn(TableName table, String column, boolean isGuess) {
    (isGuess ? guesses : columns)
        .computeIfAbsent(table, unseen -> new LinkedHashSet<>())
        .add(column);
  }

  @Override
  public void requestPartitionColumn(TableName table, String column) {
    requestColumn(table, column, false);
    partitionColumns.computeIfAbsent(table, unseen -> new LinkedHashSet<>()).add(column);
  }

  /** Guesses wait until nothing else is asked for, since a qualified name may yet settle them. */
  @Override
  public boolean grant() {
    try {
      boolean changed = Array.ofAll(tables).count(this::create) > 0;
      changed |= changeEach(columns, this::withColumns);
      changed |= changeEach(partitionColumns, this::withPartitionColumns);
      return changed || changeEach(guesses, this::withColumns);
    } finally {
      tables.clear();
      List.of(columns, guesses, partitionColumns).forEach(Map::clear);
    }
  }

  /** In a name of three parts or more, the first is a catalog. */
  private boolean create(TableName wanted) {
    TableName name = wanted;
    if (name.namespace().size() > 1 && name.catalog().equals(TableName.DEFAULT_CATALOG)) {
      catalog.directory().declare(name.namespace().head());
      name = new TableName(name.namespace().head(), name.namespace().tail(), name.name());
    }
    Option<MemoryCatalog> home = catalog.directory().own(name.catalog());
    if (home.isEmpty() || catalog.find(name).isDefined()) {
      return false;
    }
    name = new TableName(home.get().name(), name.namespace().map(catalog::keyOf), name.name());
    catalog.put(
        new StoredTable(Table.of(name, TableColumn.of(OtherColumns.NAME, UnknownType.INSTANCE))));
    return true;
  }

  private boolean changeEach(
      Map<TableName, Set<String>> requests, BiFunction<Table, Array<String>, Table> change) {
    boolean changed = false;
    for (Map.Entry<TableName, Set<String>> request : requests.entrySet()) {
      if (catalog.find(request.getKey()).getOrNull() instanceof Table table && table.isAssumed()) {
        Table result =
            change.apply(table, Array.ofAll(request.getValue()).distinctBy(catalog::keyOf));
        if (result != table) {
          catalog.put(new StoredTable(result));
          changed = true;
        }
      }
    }
    return changed;
  }

  private Table withColumns(Table table, Array<String> names) {
    Array<TableColumn> added =
        names
            .filter(name -> find(table, name).isEmpty())
            .map(name -> TableColumn.of(name, UnknownType.INSTANCE));
    return added.isEmpty()
        ? table
        : table.withColumns(
            table.columns().insertAll(table.positionsOf(OtherColumns.NAME).head(), added));
  }

  private Table withPartitionColumns(Table table, Array<String> names) {
    Array<String> added =
        names.flatMap(name -> find(table, name)).removeAll(table.partitionColumns());
    return added.isEmpty()
        ? table
        : table.withPartitioning(
            table.partitioning().appendAll(added.map(Table.PartitionField::of)));
  }

  /** The table's own spelling of a column's name. */
  private Option<String> find(Table table, String name) {
    return table
        .positionsOf(name)
        .map(position -> table.columns().get(position).name())
        .find(own -> catalog.keyOf(own).equals(catalog.keyOf(name)));
  }
}
