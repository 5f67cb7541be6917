package dev.fixpoint.optimizer.rowcount;

import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Values;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** Recognizes the plans whose rows are plain to see. */
final class KnownRows {
  private KnownRows() {}

  static boolean areNone(LogicalPlan plan) {
    return plan instanceof Values values && values.rowCount() == 0;
  }

  /** The entries of the one row that a query without FROM gives; null for any other plan. */
  static @Nullable Array<NamedExpression> onlyRow(LogicalPlan plan) {
    if (plan instanceof Project project && isOneRowWithoutColumns(project.child())) {
      return project.items();
    }
    return isOneRowWithoutColumns(plan) ? Array.empty() : null;
  }

  private static boolean isOneRowWithoutColumns(LogicalPlan plan) {
    return plan instanceof Values values && values.rowCount() == 1 && values.output().isEmpty();
  }
}
