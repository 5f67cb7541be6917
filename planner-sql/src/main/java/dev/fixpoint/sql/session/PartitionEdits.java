package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.sql.command.PartitionChange;
import dev.fixpoint.sql.command.PartitionSpec;
import dev.fixpoint.unresolved.TableLayout;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Applies a {@link PartitionChange}, or TRUNCATE, to a table and to its rows. */
final class PartitionEdits {
  private final StoredTable contents;
  private final Table table;
  private final Partitions partitions;
  private final boolean caseSensitive;

  /** Otherwise a partition that the session has not seen may exist all the same. */
  private final boolean knowsAll;

  PartitionEdits(
      StoredTable contents, SessionCatalog catalog, QueryContext context, boolean computesRows) {
    this.contents = contents;
    this.table = contents.table();
    this.partitions = new Partitions(table, catalog, context);
    this.caseSensitive = catalog.isCaseSensitive();
    this.knowsAll =
        computesRows
            && contents.isComplete()
            && PathTables.locationIn(table.properties()).isEmpty();
  }

  StoredTable apply(PartitionChange change) {
    if (change instanceof PartitionChange.Add add) {
      return add(add);
    } else if (change instanceof PartitionChange.Drop drop) {
      Predicate<List<@Nullable Object>> isDropped = partitions.matching(drop.partition());
      if (!drop.ifExists()) {
        requireSome(isDropped, drop.partition());
      }
      return noting(without(isDropped), added -> added.removeIf(isDropped));
    } else if (change instanceof PartitionChange.Rename rename) {
      return rename(rename);
    }
    return contents.relabelled(
        TableNotes.withPartitions(table.withPartitioning(fieldsAfter(change)), Set::clear));
  }

  /** The partitions stay, without their rows. */
  StoredTable truncate(Option<PartitionSpec> spec) {
    Predicate<List<@Nullable Object>> isEmptied =
        spec.isEmpty() ? partition -> true : partitions.matching(spec.get());
    spec.filter(partitions::isExact).forEach(exact -> requireSome(isEmptied, exact));
    StoredTable emptied = spec.isEmpty() ? new StoredTable(table) : without(isEmptied);
    return table.partitionColumns().isEmpty() || !TableLayout.putsPartitionsLast(table)
        ? emptied
        : noting(
            emptied,
            added ->
                partitions.all(contents.rows()).stream().filter(isEmptied).forEach(added::add));
  }

  private StoredTable add(PartitionChange.Add add) {
    List<@Nullable Object> partition = partitions.exactly(add.partition());
    if (!add.ifNotExists()) {
      requireNew(partition, add.partition());
    }
    // Without rows to run on, noting each of a script's many partitions would serve nothing.
    StoredTable added = knowsAll ? noting(contents, all -> all.add(partition)) : contents;
    return add.hasLocation() ? added.withUnknownRows() : added;
  }

  private StoredTable rename(PartitionChange.Rename rename) {
    List<@Nullable Object> from = partitions.exactly(rename.from());
    List<@Nullable Object> to = partitions.exactly(rename.to());
    requireSome(from::equals, rename.from());
    requireNew(to, rename.to());
    StoredTable moved =
        contents.redefined(
            table,
            contents
                .rows()
                .map(row -> partitions.ofRow(row).equals(from) ? partitions.moved(row, to) : row));
    return noting(
        moved,
        added -> {
          if (added.remove(from)) {
            added.add(to);
          }
        });
  }

  private Array<Table.PartitionField> fieldsAfter(PartitionChange change) {
    if (change instanceof PartitionChange.AddField add) {
      Table.PartitionField field = TableLayout.resolve(add.field(), table, caseSensitive);
      Option<String> transform =
          field
              .transform()
              .map(text -> text + add.alias().map(alias -> " AS " + alias).getOrElse(""));
      return table
          .partitioning()
          .append(new Table.PartitionField(field.columns(), transform))
          .distinct();
    }
    TableLayout.Field dropped = ((PartitionChange.DropField) change).field();
    String wanted =
        dropped.transform().getOrElse(() -> String.join(".", dropped.columns().head().nameParts()));
    int index =
        table.partitioning().indexWhere(field -> namesOf(field).contains(normalized(wanted)));
    if (index < 0) {
      throw new SqlException("PARTITIONS_NOT_FOUND", "the table is not partitioned by " + wanted);
    }
    return table.partitioning().removeAt(index);
  }

  /** Iceberg knows a field by its transform, by its alias, or by a name such as {@code ts_day}. */
  private static Array<String> namesOf(Table.PartitionField field) {
    Array<String> names =
        Array.of(field.toString().split(" AS ", -1)).map(PartitionEdits::normalized);
    int open = names.head().indexOf('(');
    return open < 0 || field.columns().isEmpty()
        ? names
        : names.append(
            normalized(field.columns().head())
                + "_"
                + names.head().substring(0, open).replace("truncate", "trunc"));
  }

  /** {@code days(ts)} and {@code DAY( ts )} are one transform. */
  private static String normalized(String field) {
    return NameIndex.fold(field).replaceAll("[\\s`]", "").replace("s(", "(");
  }

  private StoredTable without(Predicate<List<@Nullable Object>> isRemoved) {
    return contents.without(row -> isRemoved.test(partitions.ofRow(row)));
  }

  private static StoredTable noting(
      StoredTable changed, Consumer<Set<List<@Nullable Object>>> change) {
    return changed.relabelled(TableNotes.withPartitions(changed.table(), change));
  }

  private void requireSome(Predicate<List<@Nullable Object>> isMeant, PartitionSpec spec) {
    if (knowsAll && partitions.all(contents.rows()).stream().noneMatch(isMeant)) {
      throw new SqlException(
          "PARTITIONS_NOT_FOUND", "the table has no such partition", spec.span());
    }
  }

  private void requireNew(List<@Nullable Object> partition, PartitionSpec spec) {
    if (knowsAll && partitions.all(contents.rows()).contains(partition)) {
      throw new SqlException(
          "PARTITIONS_ALREADY_EXIST", "the table has this partition already", spec.span());
    }
  }
}
