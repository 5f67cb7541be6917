package dev.fixpoint.optimizer.order;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Window;
import io.vavr.collection.Array;

/** Numbers rows from 1, with the window function {@code row_number}. */
public final class RowNumbers {
  private static final Array<SortOrder> ANY_ORDER = Array.of(SortOrder.ascending(Literal.TRUE));

  private RowNumbers() {}

  /** A window that adds the number of each row within its partition; no keys mean any order. */
  public static Window over(
      LogicalPlan plan,
      Array<? extends Expression> partition,
      Array<SortOrder> keys,
      ColumnIds ids) {
    WindowCall call =
        new WindowCall(
            Builtins.call("row_number"),
            Array.narrow(partition),
            keys.isEmpty() ? ANY_ORDER : keys,
            WindowFrame.WHOLE_PARTITION);
    return new Window(Array.of(ids.alias(call, "row_number")), plan);
  }

  /** A window that adds a number which no other row has. */
  public static Window identifying(LogicalPlan plan, ColumnIds ids) {
    return over(plan, Array.empty(), Array.empty(), ids);
  }

  /** The column that such a window adds. */
  public static Column columnOf(Window numbered) {
    return numbered.functions().get(0).column();
  }
}
