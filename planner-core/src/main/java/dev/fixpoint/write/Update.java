package dev.fixpoint.write;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/**
 * Gives new values to some columns of the rows for which a condition is true. The condition and
 * every value read the old row, and the values are computed only for rows that pass.
 *
 * <p>An assignment to a field is one to its column, whose struct is built anew. A generated column
 * is assigned whenever one of its inputs is.
 */
public final class Update extends TableWrite {
  private final Array<Assignment> assignments;

  /** Without WHERE, the condition is the literal TRUE. */
  public Update(WriteTarget target, Array<Assignment> assignments, Expression condition) {
    super(target, Array.empty(), assignments.map(Assignment::value).prepend(condition));
    this.assignments = assignments;
  }

  public Expression condition() {
    return expressions().get(0);
  }

  @Override
  public Array<Assignment> assignments() {
    return assignments;
  }

  @Override
  TableWrite copy(WriteTarget target, Array<LogicalPlan> children, Array<Expression> operands) {
    return new Update(target, Assignment.withValues(assignments, operands.tail()), operands.head());
  }

  @Override
  Object shape() {
    return assignments.map(Assignment::position);
  }

  @Override
  void writeAction(NodeWriter out) {
    writeAssignments(assignments, out.text(" SET "));
    writeCondition(" WHERE ", condition(), out);
  }
}
