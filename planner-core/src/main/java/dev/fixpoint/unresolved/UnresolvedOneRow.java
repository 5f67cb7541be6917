package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** What a SELECT without FROM reads: one row without columns. */
public final class UnresolvedOneRow extends UnresolvedPlan {
  public UnresolvedOneRow(Span span) {
    super(Array.empty(), Array.empty(), span);
  }

  @Override
  public String kind() {
    return "OneRowRelation";
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return this;
  }

  @Override
  protected void write(NodeWriter out) {}
}
