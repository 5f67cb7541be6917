package dev.fixpoint.plan.support;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import io.vavr.control.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code grouping(key)} is in a plan: one bit of a grouping id, as {@code shiftright(id, bit)
 * & 1}. Only this class knows that form.
 *
 * @param bit counted from the lowest, which is the last key's
 */
public record GroupingBit(Column id, int bit) {
  /** The bit of the key at a 0-based position among so many. */
  public static GroupingBit ofKey(Column id, int position, int keyCount) {
    return new GroupingBit(id, keyCount - 1 - position);
  }

  /**
   * Null if the expression has another form. The caller must check that the column is a grouping
   * id.
   */
  public static @Nullable GroupingBit readBy(Expression expression) {
    return expression instanceof Call and
            && and.isBuiltin("&")
            && and.argument(1).equals(Literal.of(1L))
            && and.argument(0) instanceof Call shift
            && shift.isBuiltin("shiftright")
            && shift.argument(0) instanceof Column id
            && shift.argument(1) instanceof Literal distance
            && distance.value() instanceof Integer bit
            && bit >= 0
            && bit < Long.SIZE
        ? new GroupingBit(id, bit)
        : null;
  }

  /** A bigint, which is 0 or 1. */
  public Expression value() {
    return Builtins.call("&", Builtins.call("shiftright", id, Literal.of(bit)), Literal.of(1L));
  }

  /** The entry for its key, given one for each key; none if there are too few. */
  public <T> Option<T> among(List<T> keys) {
    return Option.when(bit < keys.size(), () -> keys.get(keys.size() - 1 - bit));
  }
}
