package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/**
 * The rows that a correlated plan gives for all members of a {@link OuterDomain} at once.
 *
 * @param plan gives the correlated plan's columns, the keys and the values, and perhaps more
 * @param keys tell which member a row belongs to
 * @param values hold that member's correlated values; empty if the plan has lost them
 */
record Keyed(LogicalPlan plan, Array<Column> keys, Array<Column> values) {
  Keyed withPlan(LogicalPlan other) {
    return new Keyed(other, keys, values);
  }

  /** The keys and the values. */
  ColumnSet columns() {
    return ColumnSet.of(keys).union(ColumnSet.of(values));
  }
}
