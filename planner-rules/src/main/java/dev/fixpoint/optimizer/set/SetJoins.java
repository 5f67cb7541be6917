package dev.fixpoint.optimizer.set;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.optimizer.order.RowNumbers;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.SetOperation;
import io.vavr.collection.Array;

/** The joins that compute an intersection or a difference. In all of them NULL matches NULL. */
final class SetJoins {
  private SetJoins() {}

  /** The distinct left rows that pass a semi or anti join with the right ones. */
  static LogicalPlan ofDistinct(SetOperation operation, JoinType type) {
    return renamed(operation, distinct(withDuplicates(operation, type)));
  }

  /** Numbers the copies of each row on both sides, so that the nth copy matches only the nth. */
  static LogicalPlan ofAll(SetOperation operation, JoinType type, ColumnIds ids) {
    LogicalPlan rows =
        matching(type, numbered(operation.left(), ids), numbered(operation.right(), ids));
    // No two numbered rows are equal, but grouping also turns -0.0 into 0.0, as the operation does.
    boolean isExact = operation.output().forAll(column -> column.type().equalMeansIdentical());
    return renamed(operation, isExact ? rows : distinct(rows));
  }

  /** A chain of one operation needs its duplicates removed only at the end. */
  private static LogicalPlan withDuplicates(SetOperation operation, JoinType type) {
    LogicalPlan left =
        operation.left() instanceof SetOperation below
                && below.type() == operation.type()
                && !below.isAll()
            ? withDuplicates(below, type)
            : operation.left();
    return matching(type, left, operation.right());
  }

  private static LogicalPlan numbered(LogicalPlan input, ColumnIds ids) {
    return RowNumbers.over(input, input.output(), Array.empty(), ids);
  }

  private static Join matching(JoinType type, LogicalPlan left, LogicalPlan right) {
    return new Join(
        type,
        left,
        right,
        And.of(left.output().zipWith(right.output(), Expressions::nullSafeEqual)));
  }

  private static LogicalPlan distinct(LogicalPlan rows) {
    return Aggregate.grouped(rows.output(), Array.empty(), rows);
  }

  private static LogicalPlan renamed(SetOperation operation, LogicalPlan rows) {
    return new Project(rows.output().zipWith(operation.output(), Alias::new), rows);
  }
}
