package dev.fixpoint.sql.session;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.diagnostic.SqlException;
import io.vavr.collection.Array;
import io.vavr.collection.HashSet;
import io.vavr.collection.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A table of the session, with rows that keep its promises. It is immutable, so a plan keeps the
 * rows that it was made for, and a write that fails changes nothing.
 */
final class StoredTable {
  private final Table table;

  private final Vector<List<@Nullable Object>> rows;

  /** For each row and each unique key: the key's number, then its values. */
  private final HashSet<List<@Nullable Object>> keys;

  /** An empty table. */
  StoredTable(Table table) {
    this(table, Vector.empty(), HashSet.empty());
  }

  private StoredTable(
      Table table, Vector<List<@Nullable Object>> rows, HashSet<List<@Nullable Object>> keys) {
    this.table = table.withRows(rows);

    this.rows = rows;
    this.keys = keys;
  }

  Table table() {
    return table;
  }

  StoredTable without(Predicate<List<@Nullable Object>> isRemoved) {
    return new StoredTable(table).plus(rows.filter(isRemoved.negate()).toArray());
  }

  StoredTable withoutPositions(Array<Integer> positions) {
    return positions.isEmpty()
        ? this
        : new StoredTable(table)
            .plus(Array.range(0, rows.size()).removeAll(positions).map(rows::get));
  }

  /** The table with more columns at its end, which are NULL in the rows that it has. */
  StoredTable withAddedColumns(Array<TableColumn> added) {
    if (added.isEmpty()) {
      return this;
    }
    return new StoredTable(
        table.withColumns(table.columns().appendAll(added)),
        rows.map(row -> padded(row, added.size())),
        keys);
  }

  private static List<@Nullable Object> padded(List<@Nullable Object> row, int nulls) {
    List<@Nullable Object> longer = new ArrayList<>(row);
    longer.addAll(Collections.nCopies(nulls, null));
    return longer;
  }

  StoredTable plus(Array<List<@Nullable Object>> newRows) {
    newRows.forEach(this::checkNulls);
    HashSet<List<@Nullable Object>> allKeys = keys;
    for (int key = 0; key < table.uniqueKeys().size(); key++) {
      for (List<@Nullable Object> row : newRows) {
        List<@Nullable Object> values = valuesOf(key, row);
        if (allKeys.contains(values)) {
          String columns = table.uniqueKeys().get(key).mkString("(", ", ", ")");
          throw new SqlException(
              "DUPLICATE_KEY",
              "two rows of `" + table.name() + "` would have the same key " + columns);
        }
        allKeys = allKeys.add(values);
      }
    }
    return new StoredTable(table, rows.appendAll(newRows), allKeys);
  }

  private void checkNulls(List<@Nullable Object> row) {
    for (int i = 0; i < row.size(); i++) {
      TableColumn column = table.columns().get(i);
      if (row.get(i) == null && !column.isNullable()) {
        throw new SqlException(
            "NOT_NULL_ASSERT_VIOLATION", "the column `" + column.name() + "` cannot hold NULL");
      }
    }
  }

  private List<@Nullable Object> valuesOf(int key, List<@Nullable Object> row) {
    List<@Nullable Object> values = new ArrayList<>(List.of(key));
    for (String name : table.uniqueKeys().get(key)) {
      int position = table.columns().indexWhere(column -> column.name().equals(name));
      values.add(table.columns().get(position).type().keyOrNull(row.get(position)));
    }
    return values;
  }
}
