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

  /** False if it has rows besides those here, which came from outside the script. */
  private final boolean isComplete;

  /** An empty table. */
  StoredTable(Table table) {
    this(table, Vector.empty(), HashSet.empty(), true);
  }

  private StoredTable(
      Table table,
      Vector<List<@Nullable Object>> rows,
      HashSet<List<@Nullable Object>> keys,
      boolean isComplete) {
    this.table =
        isComplete
            ? table.withRows(rows)
            : table.withUnknownRows(
                "`" + table.name() + "`, which has rows from outside the script,");
    this.rows = rows;
    this.keys = keys;
    this.isComplete = isComplete;
  }

  /** The table after it has got rows that the session does not have, as from LOAD DATA. */
  StoredTable withUnknownRows() {
    return new StoredTable(table, rows, keys, false);
  }

  boolean isComplete() {
    return isComplete;
  }

  Vector<List<@Nullable Object>> rows() {
    return rows;
  }

  /** The same rows under a definition that has the same columns and keys. */
  StoredTable relabelled(Table definition) {
    return new StoredTable(definition, rows, keys, isComplete);
  }

  /** Other rows under another definition, whose promises they must keep. */
  StoredTable redefined(Table definition, Iterable<List<@Nullable Object>> newRows) {
    return new StoredTable(definition, Vector.empty(), HashSet.empty(), isComplete)
        .plus(Array.ofAll(newRows));
  }

  Table table() {
    return table;
  }

  StoredTable without(Predicate<List<@Nullable Object>> isRemoved) {
    return redefined(table, rows.filter(isRemoved.negate()));
  }

  StoredTable withoutPositions(Array<Integer> positions) {
    return positions.isEmpty()
        ? this
        : redefined(table, Array.range(0, rows.size()).removeAll(positions).map(rows::get));
  }

  /** The table with more columns at its end, which are NULL in the rows that it has. */
  StoredTable withAddedColumns(Array<TableColumn> added) {
    if (added.isEmpty()) {
      return this;
    }
    return new StoredTable(
        table.withColumns(table.columns().appendAll(added)),
        rows.map(row -> padded(row, added.size())),
        keys,
        isComplete);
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
    return new StoredTable(table, rows.appendAll(newRows), allKeys, isComplete);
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
