package dev.fixpoint.write;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** Removes the rows of a table for which a condition is true. */
public final class Delete extends TableWrite {
  /** Without WHERE, the condition is the literal TRUE. */
  public Delete(WriteTarget target, Expression condition) {
    super(target, Array.empty(), Array.of(condition));
  }

  public Expression condition() {
    return expressions().get(0);
  }

  @Override
  public Array<Assignment> assignments() {
    return Array.empty();
  }

  @Override
  TableWrite copy(WriteTarget target, Array<LogicalPlan> children, Array<Expression> operands) {
    return new Delete(target, operands.head());
  }

  @Override
  Object shape() {
    return kind();
  }

  @Override
  void writeAction(NodeWriter out) {
    writeCondition(" WHERE ", condition(), out);
  }
}
