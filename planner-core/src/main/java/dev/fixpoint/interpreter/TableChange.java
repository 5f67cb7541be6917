package dev.fixpoint.interpreter;

import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Write;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does to the rows of one target. An updated row is removed and added again.
 *
 * @param write the last of the statement's writes to this target
 * @param removed the 0-based positions, in the table's own iteration order, of the rows that go
 * @param added the new rows, each with a value for each of the target's columns
 */
public record TableChange(
    Write write, Array<Integer> removed, Array<List<@Nullable Object>> added) {
  /** All rows of the target once the change is made. */
  public Array<List<@Nullable Object>> rowsAfter() {
    if (!(write instanceof TableWrite existing)) {
      return added;
    }
    Set<Integer> gone = removed.toJavaSet();
    List<List<@Nullable Object>> before = PendingRows.rowsOf(existing.target());
    return Array.range(0, before.size()).reject(gone::contains).map(before::get).appendAll(added);
  }
}
