package dev.fixpoint.interpreter;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.write.Assignment;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the new rows of identity columns, going on from the furthest value in the table. */
final class IdentityValues {
  private final Array<TableColumn> columns;
  private final Map<Integer, Long> last = new HashMap<>();
  private final Array<Integer> positions;

  IdentityValues(Array<TableColumn> columns, PendingRows rows) {
    this.columns = columns;
    this.positions =
        Array.range(0, columns.size()).filter(i -> columns.get(i).identity().isDefined());
    if (!positions.isEmpty()) {
      rows.numbered().forEach(row -> positions.forEach(i -> note(i, row.get(i))));
    }
  }

  /** Fills the identity columns of a new row that are not among the assigned ones. */
  void fill(List<@Nullable Object> row, Array<Assignment> assigned) {
    for (int position : positions) {
      if (!assigned.exists(assignment -> assignment.position() == position)) {
        Expression next = Casts.implicit(next(position), columns.get(position).type());
        row.set(position, next.constantValue());
        note(position, row.get(position));
      }
    }
  }

  private Expression next(int position) {
    TableColumn.Identity identity = columns.get(position).identity().get();
    Long previous = last.get(position);
    if (previous == null) {
      return Literal.of(identity.start());
    }
    // A value that a write gave may lie between two of the sequence's own.
    long offset = Math.floorMod(previous - identity.start(), identity.step());
    return Builtins.call("+", Literal.of(previous - offset), Literal.of(identity.step()));
  }

  private void note(int position, @Nullable Object value) {
    TableColumn.Identity identity = columns.get(position).identity().get();
    if (value instanceof Number number) {
      long taken = number.longValue();
      long furthest = last.getOrDefault(position, identity.start());
      if (identity.step() > 0 ? taken >= furthest : taken <= furthest) {
        last.put(position, taken);
      }
    }
  }
}
