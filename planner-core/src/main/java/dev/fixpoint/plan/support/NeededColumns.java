package dev.fixpoint.plan.support;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.ParameterizedLimit;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.With;

/**
 * Hands the columns that are needed from a node down to its inputs. Column pruning, federation and
 * the writers all walk a plan from the top in this way.
 *
 * <pre>
 * Project [a]                 needed from it: a    from its input: a
 * └─ Filter (b &gt; 1)          needed from it: a    from its input: a, b
 *    └─ Distinct [a, b, c]    needed from it: a, b from its input: a, b, c
 * </pre>
 *
 * A set may also hold columns that the input does not have, such as those of a join's other side.
 */
public final class NeededColumns {
  private NeededColumns() {}

  /**
   * All of the input's columns, for a node that compares or stores whole rows, or is an engine's
   * own.
   */
  public static ColumnSet of(LogicalPlan input, LogicalPlan node, ColumnSet fromNode) {
    if (node instanceof Project || node instanceof Aggregate || node instanceof GroupingSets) {
      return node.references();
    }
    if (node instanceof LateralJoin join && input == join.left()) {
      return fromNode.union(node.references()).union(join.right().outerReferences());
    }
    return handsColumnsOn(node, input) ? fromNode.union(node.references()) : input.outputSet();
  }

  private static boolean handsColumnsOn(LogicalPlan node, LogicalPlan input) {
    return node instanceof JoinPlan
        || node instanceof ParameterizedLimit
        || (node instanceof UnaryPlan && !(node instanceof Distinct))
        || (node instanceof With with && input != with.definition());
  }
}
