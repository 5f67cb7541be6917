package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;

/**
 * Computes a row from each row, in their order. A bare column among its items is one of the
 * child's; a column of an enclosing query needs an alias.
 */
public final class Project extends UnaryPlan {
  public Project(Array<? extends NamedExpression> items, LogicalPlan child) {
    super(Trait.PROJECT, child, items);
  }

  /** A projection to the items; the child itself if they are its output. */
  public static LogicalPlan of(Array<? extends NamedExpression> items, LogicalPlan child) {
    return items.size() == child.outputSet().size() && items.equals(child.output())
        ? child
        : new Project(items, child);
  }

  public Array<NamedExpression> items() {
    return Trees.narrow(expressions());
  }

  /** Whether it only hands on columns of its child, and defines none. */
  public boolean onlySelectsColumns() {
    return outputSet().isSubsetOf(child().outputSet());
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Project(Trees.<NamedExpression>narrow(expressions), child);
  }

  @Override
  protected Array<Column> computeOutput() {
    return columnsOf(items());
  }

  @Override
  ColumnSet computeOutputSet() {
    return ColumnSet.of(items());
  }

  @Override
  protected Object details() {
    return detailsOf();
  }
}
