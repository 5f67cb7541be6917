package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** WHERE. */
public final class UnresolvedFilter extends UnresolvedUnaryPlan {
  public UnresolvedFilter(Expression condition, LogicalPlan child, Span span) {
    super(child, Array.of(condition), span);
  }

  public Expression condition() {
    return expressions().get(0);
  }

  @Override
  public String kind() {
    return "Filter";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedFilter(expressions.next(), child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(condition());
  }
}
