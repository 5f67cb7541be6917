package dev.fixpoint.compare.run;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Watches a run. It is told of the plan's own nodes and calls, once each time that they are run.
 */
public interface Observer {
  Observer NONE = new Observer() {};

  /** A node has given its rows, for each of which an expression can be evaluated. */
  default void onRows(
      LogicalPlan node, List<Row> rows, BiFunction<Expression, Row, @Nullable Object> evaluator) {}

  /**
   * Rows have reached a nondeterministic expression. They are in order only in a node that keeps
   * the order of a sort below it, and only if they do not all tie.
   */
  default void onChance(Expression expression, int rows, boolean inOrder) {}
}
