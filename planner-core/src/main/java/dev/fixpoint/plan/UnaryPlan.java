package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;

/** A node with one child. Unless it says otherwise, it has its child's output. */
public abstract class UnaryPlan extends LogicalPlan {
  private final LogicalPlan child;

  UnaryPlan(Trait kind, LogicalPlan child, Array<? extends Expression> expressions) {
    super(TraitSet.of(kind), Array.of(child), expressions);
    this.child = child;
  }

  public final LogicalPlan child() {
    return child;
  }

  /** This node over another child, which must produce all the columns that the node reads. */
  public final LogicalPlan withChild(LogicalPlan child) {
    return child == child() ? this : copy(child, expressions());
  }

  abstract LogicalPlan copy(LogicalPlan child, Array<Expression> newExpressions);

  @Override
  protected final LogicalPlan copy(
      Array<LogicalPlan> newChildren, Array<Expression> newExpressions) {
    return copy(newChildren.get(0), newExpressions);
  }

  @Override
  protected Array<Column> computeOutput() {
    return child().output();
  }

  @Override
  ColumnSet computeOutputSet() {
    return child().outputSet();
  }

  @Override
  protected void write(NodeWriter out) {
    out.list(expressions());
  }

  static Array<Column> columnsOf(Array<? extends NamedExpression> entries) {
    return Trees.narrow(Trees.map(Array.<NamedExpression>narrow(entries), NamedExpression::column));
  }
}
