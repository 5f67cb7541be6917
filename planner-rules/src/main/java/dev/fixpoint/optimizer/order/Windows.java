package dev.fixpoint.optimizer.order;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Window;
import io.vavr.collection.Array;

/** Changes what all the functions of a window share. */
public final class Windows {
  private Windows() {}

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
