package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import io.vavr.collection.Array;

/** A quick test that spares most conjunctions and disjunctions a closer look. */
public final class ConnectiveScreen {
  private static final int MAX_COMPARED = 12;

  private ConnectiveScreen() {}

  /** Whether it is plain that each operand reads columns, and no two read the same one. */
  public static boolean areUnrelated(Array<Expression> operands) {
    boolean unrelated = operands.size() <= MAX_COMPARED;
    for (int i = 0; unrelated && i < operands.size(); i++) {
      ColumnSet read = operands.get(i).references();
      unrelated = !read.isEmpty();
      for (int j = 0; unrelated && j < i; j++) {
        unrelated = !read.intersects(operands.get(j).references());
      }
    }
    return unrelated;
  }
}
