package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Window;
import io.vavr.collection.Array;

/** Makes a node that looks at several rows work on each partition of its input separately. */
final class Partitioning {
  private Partitioning() {}

  /**
   * A grouped aggregate, a distinct, a window or a limit over another input, which has the columns
   * of the node's own and the keys. The result has the keys too.
   */
  static LogicalPlan of(UnaryPlan node, LogicalPlan input, Array<Column> keys, ColumnIds ids) {
    if (node instanceof Limit limit) {
      return keys.isEmpty()
          ? limit.withChild(input)
          : OrderedRows.limitEach(limit, input, keys, ids);
    }
    if (node instanceof Window window) {
      return new Window(window.functions().map(function -> partitioned(function, keys)), input);
    }
    Array<Column> newKeys = keys.filter(key -> !node.outputSet().contains(key));
    return node instanceof Aggregate aggregate
        ? Aggregate.grouped(aggregate.keys().appendAll(newKeys), aggregate.aggregates(), input)
        : Aggregate.grouped(node.output().appendAll(newKeys), Array.empty(), input);
  }

  private static Alias partitioned(Alias function, Array<Column> keys) {
    WindowCall call = (WindowCall) function.expression();
    Array<Expression> partition = Array.<Expression>narrow(keys).appendAll(call.partitionBy());
    return new Alias(
        new WindowCall(call.function(), partition.distinct(), call.orderBy(), call.frame()),
        function.column());
  }
}
