package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** Several INSERTs after one FROM clause. Its children are the inserts. */
public final class UnresolvedMultiInsert extends UnresolvedPlan {
  public UnresolvedMultiInsert(Array<LogicalPlan> inserts, Span span) {
    super(inserts, Array.empty(), span);
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new UnresolvedMultiInsert(children, span());
  }

  @Override
  protected void write(NodeWriter out) {}
}
