package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** {@code |> DROP}: like {@code SELECT * EXCEPT}, but table aliases stay in scope. */
public final class UnresolvedDropColumns extends UnresolvedUnaryPlan {
  private final Array<UnresolvedAttribute> columns;

  public UnresolvedDropColumns(Array<UnresolvedAttribute> columns, LogicalPlan child, Span span) {
    super(child, Array.empty(), span);
    this.columns = columns;
  }

  /** Columns or nested fields. */
  public Array<UnresolvedAttribute> columns() {
    return columns;
  }

  @Override
  public String kind() {
    return "Project";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedDropColumns(columns, child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text("DROP ").list(columns);
  }
}
