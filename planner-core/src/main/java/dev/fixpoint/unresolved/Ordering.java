package dev.fixpoint.unresolved;

import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Repartition;
import dev.fixpoint.plan.Sort;
import io.vavr.collection.Array;

/**
 * ORDER BY, or SORT BY and DISTRIBUTE BY, which promise no order of the whole result. CLUSTER BY
 * stands for both of those. A key that is an integer is an {@link UnresolvedOrdinal}.
 *
 * @param items the keys to sort by, then those to distribute by; empty for no ordering
 * @param distributionKeys how many of the items are keys to distribute by
 */
public record Ordering(Array<SortOrder> items, boolean global, int distributionKeys) {
  public static final Ordering NONE = new Ordering(Array.empty(), true, 0);

  /** Whether the only key is the name ALL, which means every column unless one has that name. */
  public boolean isAll() {
    return items.size() == 1
        && distributionKeys == 0
        && items.get(0).key() instanceof UnresolvedAttribute name
        && name.isNamed("all");
  }

  /** The nodes for this ordering, given its items as they were resolved. */
  public LogicalPlan over(Array<SortOrder> resolved, LogicalPlan input) {
    Array<SortOrder> keys = resolved.dropRight(distributionKeys);
    LogicalPlan rows =
        distributionKeys == 0
            ? input
            : new Repartition(resolved.takeRight(distributionKeys).map(SortOrder::key), input);
    if (keys.isEmpty()) {
      return rows;
    }
    return global ? new Sort(keys, rows) : Sort.withinPartitions(keys, rows);
  }

  /** Writes the keys, after the given text if there are any to sort by. */
  void write(String introduction, NodeWriter out) {
    if (items.size() > distributionKeys) {
      out.text(introduction).list(items.dropRight(distributionKeys));
    }
    if (distributionKeys > 0) {
      out.text(" DISTRIBUTE BY ").list(items.takeRight(distributionKeys).map(SortOrder::key));
    }
  }

  Ordering copy(Slices expressions) {
    return new Ordering(expressions.next(items), global, distributionKeys);
  }
}
