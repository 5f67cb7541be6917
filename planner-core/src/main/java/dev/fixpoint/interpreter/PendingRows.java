package dev.fixpoint.interpreter;

import dev.fixpoint.expr.Column;
import dev.fixpoint.value.OutsideValues;
import dev.fixpoint.write.Write;
import dev.fixpoint.write.WriteTarget;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's rows as a statement has changed them so far. The table itself stays as it is. */
final class PendingRows {
  private final WriteTarget target;
  private final BitSet removed = new BitSet();
  private final List<List<@Nullable Object>> added = new ArrayList<>();
  private @Nullable List<List<@Nullable Object>> stored;

  PendingRows(WriteTarget target) {
    this.target = target;
  }

  /** The rows that the table has, with NULL in the columns that the write adds. */
  static List<List<@Nullable Object>> rowsOf(WriteTarget target) {
    Array<Column> own = target.row().take(target.table().columns().size());
    List<@Nullable Object> padding = Collections.nCopies(target.addedColumns().size(), null);
    String what = "a row of " + target.table().name();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<@Nullable Object> row : target.table().rows()) {
      rows.add(Rows.joined(OutsideValues.row(row, own, what), padding));
    }
    return rows;
  }

  /** The rows that are there now, each followed by a number by which {@link #remove} knows it. */
  List<List<@Nullable Object>> numbered() {
    List<List<@Nullable Object>> before = stored();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int i = 0; i < before.size() + added.size(); i++) {
      if (!removed.get(i)) {
        List<@Nullable Object> row =
            i < before.size() ? before.get(i) : added.get(i - before.size());
        rows.add(Rows.joined(row, Collections.singletonList(i)));
      }
    }
    return rows;
  }

  void remove(int number) {
    removed.set(number);
  }

  void add(List<@Nullable Object> row) {
    added.add(row);
  }

  TableChange toChange(Write write) {
    if (removed.isEmpty()) {
      // The stored rows are not read, so that a script of many INSERTs stays linear.
      return new TableChange(write, Array.empty(), Array.ofAll(added));
    }
    int count = stored().size();
    return new TableChange(
        write,
        Array.ofAll(removed.get(0, count).stream().boxed()),
        Array.range(0, added.size()).reject(i -> removed.get(count + i)).map(added::get));
  }

  private List<List<@Nullable Object>> stored() {
    if (stored == null) {
      stored = rowsOf(target);
    }
    return stored;
  }
}
