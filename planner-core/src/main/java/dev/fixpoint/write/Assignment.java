package dev.fixpoint.write;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/**
 * The value that a write stores in one column of its target.
 *
 * @param position the column's 0-based position in the target
 * @param value has the column's type; its store cast and NOT NULL check are part of it, or of the
 *     plan that computes it
 */
public record Assignment(int position, TableColumn column, Expression value) {
  public Assignment withValue(Expression other) {
    return new Assignment(position, column, other);
  }

  /** Assigns a query's output to as many columns, by position. */
  static Array<Assignment> byPosition(Array<TableColumn> columns, LogicalPlan source) {
    return columns.zipWithIndex((column, i) -> new Assignment(i, column, source.output().get(i)));
  }

  static Array<Assignment> withValues(Array<Assignment> assignments, Array<Expression> values) {
    return assignments.zipWith(values, Assignment::withValue);
  }
}
