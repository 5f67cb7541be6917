package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** One assignment of {@code |> SET}: a column gets a new value, and keeps its place. */
public final class UnresolvedSetColumn extends UnresolvedUnaryPlan {
  private final UnresolvedAttribute column;

  public UnresolvedSetColumn(
      UnresolvedAttribute column, Expression value, LogicalPlan child, Span span) {
    super(child, Array.of(value), span);
    this.column = column;
  }

  /** A one-part name. */
  public UnresolvedAttribute column() {
    return column;
  }

  public Expression value() {
    return expressions().get(0);
  }

  @Override
  public String kind() {
    return "Project";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedSetColumn(column, expressions.next(), child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text("SET ").expression(column).text(" = ").expression(value());
  }
}
