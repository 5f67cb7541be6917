package dev.fixpoint.analyzer.context;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.support.BoundedText;

/**
 * Bounds what one statement expands to in total. Each row may be within the limit on columns, and
 * yet a few kilobytes of stars, uses of a wide CTE, or PIVOTs can ask for thousands of such rows.
 */
public final class ExpansionBudget {
  private static final int WIDEST_ROWS = 10;

  /** What was written out earns more, so that a long script over wide tables is not refused. */
  private static final int COLUMNS_FOR_EACH_WRITTEN_NODE = 100;

  private final ColumnIds ids;
  private final int firstId;
  private final Deadline deadline;
  private long allowed;
  private long repeated;
  private long nameCharacters;

  ExpansionBudget(Limits limits, ColumnIds ids, Deadline deadline) {
    this.ids = ids;
    this.firstId = ids.peek();
    this.deadline = deadline;
    this.allowed = (long) WIDEST_ROWS * Math.max(limits.columns(), Limits.DEFAULT.columns());
  }

  /** Makes room for the text of a query or a view. */
  public void allowFor(LogicalPlan written) {
    allowed += COLUMNS_FOR_EACH_WRITTEN_NODE * (long) written.size();
  }

  /** Counts columns or expression nodes that are about to be repeated, beside all new columns. */
  public void spend(long count) {
    deadline.check();
    repeated += count;
    if (repeated + ids.peek() - firstId > allowed) {
      throw SqlException.limitExceeded(
          "the statement expands to more than " + allowed + " columns in all");
    }
  }

  /** Counts a made-up name, which can double in length with each level of subqueries. */
  public String spendOnName(String name) {
    nameCharacters += name.length();
    BoundedText.requireFits(nameCharacters);
    return name;
  }
}
