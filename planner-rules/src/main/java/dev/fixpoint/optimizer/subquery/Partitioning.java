package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.optimizer.order.Windows;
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
      return keys.isEmpty() || limit.count() == 0
          ? limit.withChild(input)
          : OrderedRows.limitEach(limit, input, keys, ids);
    }
    if (node instanceof Window window) {
      return Windows.partitionedBy(window.partitionBy().prependAll(keys), window, input);
    }
    Array<Column> newKeys = keys.filter(key -> !node.outputSet().contains(key));
    return node instanceof Aggregate aggregate
        ? Aggregate.grouped(aggregate.keys().appendAll(newKeys), aggregate.aggregates(), input)
        : Aggregate.grouped(node.output().appendAll(newKeys), Array.empty(), input);
  }
}
