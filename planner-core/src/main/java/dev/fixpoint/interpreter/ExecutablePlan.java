package dev.fixpoint.interpreter;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Implemented by an engine's own plan node, so that the {@link Interpreter} can run it. */
public interface ExecutablePlan {
  /** The node's rows, each with one value for each output column. It may be asked many times. */
  Iterator<? extends List<@Nullable Object>> rows(Context context);

  /** What the interpreter does for a node. */
  interface Context {
    /** The rows of one of the node's children. */
    Iterator<List<@Nullable Object>> rowsOf(LogicalPlan child);

    /** The value of an expression for a row of the node itself, or of one of its children. */
    @Nullable Object evaluate(
        Expression expression, LogicalPlan source, List<@Nullable Object> row);

    /** When the run must stop, for a node that waits for something else. */
    default Deadline deadline() {
      return Deadline.NONE;
    }

    /** The rows that the supplier gave when this node first asked in this run. */
    default List<List<@Nullable Object>> once(Supplier<List<List<@Nullable Object>>> rows) {
      return rows.get();
    }
  }
}
