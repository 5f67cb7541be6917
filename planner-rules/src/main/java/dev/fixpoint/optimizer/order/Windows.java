package dev.fixpoint.optimizer.order;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Window;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** Changes what all the functions of a window share. */
public final class Windows {
  private Windows() {}

  /** Null unless the entry is a call of {@code row_number}, {@code rank} or {@code dense_rank}. */
  static Window.@Nullable Ranking rankingOf(Alias entry) {
    Expression function = ((WindowCall) entry.expression()).function();
    return function.isBuiltin("row_number")
        ? Window.Ranking.ROW_NUMBER
        : function.isBuiltin("rank")
            ? Window.Ranking.RANK
            : function.isBuiltin("dense_rank") ? Window.Ranking.DENSE_RANK : null;
  }

  /** Whether each row's results depend only on the rows that sort before it. */
  static boolean onlyRanks(Window window) {
    return window.functions().forAll(entry -> rankingOf(entry) != null)
        && window.orderBy().forAll(TopN::isCopyable);
  }

  /** The window with other partitioning keys, over another input. */
  public static Window partitionedBy(Array<Expression> keys, Window window, LogicalPlan input) {
    return new Window(
        window
            .functions()
            .map(
                function -> {
                  WindowCall call = (WindowCall) function.expression();
                  return new Alias(
                      new WindowCall(call.function(), keys, call.orderBy(), call.frame()),
                      function.column());
                }),
        input);
  }
}
