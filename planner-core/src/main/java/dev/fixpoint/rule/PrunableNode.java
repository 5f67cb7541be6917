package dev.fixpoint.rule;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.plan.LogicalPlan;

/**
 * An engine's node that takes part in column pruning. It reads only the input columns that its
 * expressions name, and any other column of its output that comes from a child is merely handed on,
 * so it does without those that nothing above needs.
 */
public interface PrunableNode {
  /**
   * The node without columns of its own that are not needed, such as a scan's; the others keep
   * their order. It must be the very node if nothing goes.
   */
  LogicalPlan withOnly(ColumnSet needed);
}
