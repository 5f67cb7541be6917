package dev.fixpoint.optimizer.reduction;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.optimizer.joingraph.EqualColumns;
import dev.fixpoint.optimizer.predicate.Conjuncts;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.support.Orderings;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The way of some join keys down an input, through the nodes that a filter on them could pass.
 *
 * @param above the nodes that were passed, from the top
 * @param keys the keys as columns of the bottom node
 */
record KeyPath(List<LogicalPlan> above, LogicalPlan bottom, Map<EqualColumns, Column> keys) {
  /** Goes down as far as any key does, and leaves the others behind. */
  static KeyPath from(LogicalPlan input, Map<EqualColumns, Column> keys) {
    List<LogicalPlan> above = new ArrayList<>();
    LogicalPlan node = input;
    Map<EqualColumns, Column> current = keys;
    while (isCostly(node)
        && !Conjuncts.isNondeterministic(node)
        && !Orderings.observesOrder(node)) {
      Map<EqualColumns, Column> below = new LinkedHashMap<>();
      for (Map.Entry<EqualColumns, Column> key : current.entrySet()) {
        if (sourceOf(key.getValue(), node) instanceof Column source
            && node.children().head().outputSet().contains(source)) {
          below.put(key.getKey(), source);
        }
      }
      if (below.isEmpty()) {
        break;
      }
      above.add(node);
      node = node.children().head();
      current = below;
    }
    return new KeyPath(above, node, current);
  }

  static boolean isCostly(LogicalPlan plan) {
    return plan.contains(Trait.AGGREGATE)
        || plan.contains(Trait.JOIN)
        || plan.contains(Trait.WINDOW);
  }

  private static @Nullable Expression sourceOf(Column key, LogicalPlan node) {
    if (node instanceof Project || node instanceof Aggregate) {
      return Trees.<NamedExpression>narrow(node.expressions())
          .find(entry -> entry.column().equals(key))
          .map(NamedExpression::expression)
          .getOrNull();
    }
    return node instanceof Filter
            || (node instanceof Window window && window.partitionBy().contains(key))
        ? key
        : null;
  }

  /** The input with another plan at the bottom. */
  LogicalPlan withBottom(LogicalPlan replacement) {
    LogicalPlan plan = replacement;
    for (int i = above.size() - 1; i >= 0; i--) {
      plan = above.get(i).withChildren(Array.of(plan));
    }
    return plan;
  }
}
