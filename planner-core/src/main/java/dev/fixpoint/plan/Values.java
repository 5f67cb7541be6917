package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Rows written out. With none it is the empty relation; with one of no columns, what no FROM reads.
 */
public final class Values extends LogicalPlan {
  private final Array<Column> columns;
  private final int rowCount;

  /** The expressions are the cells, row by row. */
  private Values(Array<Column> columns, int rowCount, Array<Expression> cells) {
    super(TraitSet.of(Trait.VALUES), Array.empty(), cells);
    this.columns = columns;
    this.rowCount = rowCount;
  }

  /** Each row has one expression for each column, of that column's type. */
  public static Values of(Array<Column> columns, Array<Array<Expression>> rows) {
    return new Values(columns, rows.size(), rows.flatMap(row -> row));
  }

  /** No rows. It may take over the columns of a plan that it replaces. */
  public static Values empty(Array<Column> columns) {
    return new Values(columns, 0, Array.empty());
  }

  public static Values oneRow() {
    return new Values(Array.empty(), 1, Array.empty());
  }

  public int rowCount() {
    return rowCount;
  }

  public Expression cell(int row, int column) {
    return expressions().get(row * columns.size() + column);
  }

  public Array<Expression> row(int row) {
    return expressions().slice(row * columns.size(), (row + 1) * columns.size());
  }

  public Array<Array<Expression>> rows() {
    return Array.tabulate(rowCount, this::row);
  }

  @Override
  public Array<Column> declaredColumns() {
    return columns;
  }

  @Override
  public LogicalPlan withDeclaredColumns(Array<Column> replacements) {
    return new Values(replacements, rowCount, expressions());
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> cells) {
    return new Values(columns, rowCount, cells);
  }

  @Override
  protected Array<Column> computeOutput() {
    return columns;
  }

  @Override
  protected void write(NodeWriter out) {
    out.list(columns).text(rowCount == 0 ? " empty" : "");
    for (int row = 0; row < rowCount; row++) {
      out.call(row == 0 ? " " : ", ", row(row));
    }
  }

  @Override
  protected Object details() {
    return detailsOf(rowCount);
  }
}
