package dev.fixpoint.plan;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;

/**
 * Adds columns to its child's, each an alias of one {@link WindowCall}. There is at least one, and
 * all partition and order the rows alike. Their arguments are evaluated once for each input row
 * that passes the FILTER, whether or not a frame reaches it. It promises no order of the rows.
 */
public final class Window extends UnaryPlan {
  public Window(Array<Alias> functions, LogicalPlan child) {
    super(Trait.WINDOW, child, functions);
  }

  public Array<Alias> functions() {
    return Trees.narrow(expressions());
  }

  public WindowCall call(int position) {
    return (WindowCall) functions().get(position).expression();
  }

  public Array<Expression> partitionBy() {
    return call(0).partitionBy();
  }

  public Array<SortOrder> orderBy() {
    return call(0).orderBy();
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Window(Trees.narrow(expressions), child);
  }

  @Override
  protected Array<Column> computeOutput() {
    return child().output().appendAll(columnsOf(functions()));
  }

  @Override
  ColumnSet computeOutputSet() {
    return child().outputSet().union(ColumnSet.of(functions()));
  }

  @Override
  protected Object details() {
    return detailsOf();
  }
}
