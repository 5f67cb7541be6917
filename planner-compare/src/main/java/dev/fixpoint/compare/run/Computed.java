package dev.fixpoint.compare.run;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A leaf that stands for an input whose rows have been computed. */
final class Computed extends LogicalPlan implements ExecutablePlan {
  private final Array<Column> columns;
  private final List<Row> rows;

  Computed(Array<Column> columns, List<Row> rows) {
    super(Array.empty(), Array.empty());
    this.columns = columns;
    this.rows = rows;
  }

  @Override
  public Iterator<List<@Nullable Object>> rows(Context context) {
    return rows.stream().map(Row::values).iterator();
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return this;
  }

  @Override
  protected Array<Column> computeOutput() {
    return columns;
  }

  @Override
  protected Object details() {
    return rows;
  }

  @Override
  protected void write(NodeWriter out) {
    out.list(columns);
  }
}
