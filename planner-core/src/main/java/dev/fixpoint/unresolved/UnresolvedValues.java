package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** VALUES. Its expressions are the cells, row after row. */
public final class UnresolvedValues extends UnresolvedPlan {
  private final Array<String> columnNames;

  /** There is at least one column, and each row has a cell for each. */
  public UnresolvedValues(Array<String> columnNames, Array<Expression> cells, Span span) {
    super(Array.empty(), cells, span);
    this.columnNames = columnNames;
  }

  /** The names of the table alias, or else {@code col1}, {@code col2} and so on. */
  public Array<String> columnNames() {
    return columnNames;
  }

  public int rowCount() {
    return expressions().size() / columnNames.size();
  }

  public Array<Expression> row(int row) {
    return expressions().slice(row * columnNames.size(), (row + 1) * columnNames.size());
  }

  @Override
  public String kind() {
    return "UnresolvedInlineTable";
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new UnresolvedValues(columnNames, expressions, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(Names.parenthesized(columnNames));
    for (int i = 0; i < rowCount(); i++) {
      out.call(i == 0 ? " VALUES " : ", ", row(i));
    }
  }
}
