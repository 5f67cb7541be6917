package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;

/** An ordering that belongs to no query block, such as that of a union or in a pipe. */
public final class UnresolvedSort extends UnresolvedUnaryPlan {
  private final Ordering ordering;

  public UnresolvedSort(Ordering ordering, LogicalPlan child, Span span) {
    super(child, ordering.items(), span);
    this.ordering = ordering;
  }

  public Ordering ordering() {
    return ordering;
  }

  @Override
  public String kind() {
    return "Sort";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedSort(ordering.copy(expressions), child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    ordering.write(ordering.global() ? "" : "LOCAL ", out);
  }
}
