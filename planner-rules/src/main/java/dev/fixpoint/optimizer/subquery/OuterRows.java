package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.optimizer.order.RowNumbers;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Window;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The left side of a series of joins with subqueries. It is made a CTE when a {@link OuterDomain}
 * must read it too, and later domains read that same CTE for as long as it serves them.
 */
final class OuterRows {
  /** A CTE with the rows as they were at some point, and their numbers if those were asked for. */
  record Source(SharedPlan shared, @Nullable Column number) {}

  private final ColumnIds ids;
  private final List<SharedPlan> ctes = new ArrayList<>();
  private final OrderedRows input;
  private LogicalPlan rows;
  private ColumnSet spent = ColumnSet.EMPTY;
  private @Nullable Source latest;
  private boolean lostRowsSinceLatest;

  OuterRows(OrderedRows input, ColumnIds ids) {
    this.input = input;
    this.rows = input.rows();
    this.ids = ids;
  }

  /** The rows so far, which read CTEs that only {@link #plan} defines. */
  LogicalPlan rows() {
    return rows;
  }

  LogicalPlan plan() {
    LogicalPlan plan = rows;
    for (int i = ctes.size() - 1; i >= 0; i--) {
      plan = ctes.get(i).around(plan);
    }
    return plan;
  }

  void filter(List<Expression> conditions) {
    rows = Filter.of(conditions, rowsFor(conditions));
    lostRowsSinceLatest = true;
  }

  /** Notes that the columns added so far are read no more, so that no CTE need carry them. */
  void releaseAddedColumns() {
    spent = rows.outputSet().minus(input.rows().outputSet());
  }

  void extend(Alias column) {
    rows = Plans.extended(rowsFor(List.of(column)), List.of(column));
  }

  /** A call with a seed must meet the rows in the order that they had. */
  private LogicalPlan rowsFor(List<Expression> expressions) {
    return expressions.stream().allMatch(Expression::isDeterministic) ? rows : input.restore(rows);
  }

  /** Makes the rows so far the left side of a join, which in a series must not multiply them. */
  void join(JoinPlan join) {
    rows = join.withChildren(Array.of(rows, join.right()));
    lostRowsSinceLatest |= join.type() == JoinType.SEMI || join.type() == JoinType.ANTI;
  }

  /** Those of the rows' columns that are in a set. */
  Array<Column> columns(ColumnSet wanted) {
    return Plans.columnsOf(
        latest != null && has(latest, wanted) ? latest.shared.original() : rows, wanted);
  }

  /**
   * A CTE that has each of the rows, with the needed columns.
   *
   * @param numbered whether it must have a number for each row, which the rows then get too
   * @param mayHaveMore whether it may also have rows that were dropped since
   */
  Source share(ColumnSet needed, boolean numbered, boolean mayHaveMore) {
    if (latest != null
        && has(latest, needed)
        && (latest.number != null || !numbered)
        && (mayHaveMore || !lostRowsSinceLatest)) {
      return latest;
    }
    rows = Project.of(rows.output().reject(spent::contains), rows);
    Window numbers = numbered ? RowNumbers.identifying(rows, ids) : null;
    SharedPlan shared = SharedPlan.of(numbers == null ? rows : numbers, ids);
    ctes.add(shared);
    rows = shared.original();
    lostRowsSinceLatest = false;
    latest = new Source(shared, numbers == null ? null : RowNumbers.columnOf(numbers));
    return latest;
  }

  private static boolean has(Source source, ColumnSet columns) {
    return columns.isSubsetOf(source.shared.original().outputSet());
  }
}
