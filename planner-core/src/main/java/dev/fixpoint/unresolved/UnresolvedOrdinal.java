package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/** An integer that stands for a column in GROUP BY or ORDER BY. */
public final class UnresolvedOrdinal extends UnresolvedExpression {
  private final int position;

  public UnresolvedOrdinal(int position, Span span) {
    super(Array.empty(), span);
    this.position = position;
  }

  /** Counts from 1. It is as written, so it may be zero or negative. */
  public int position() {
    return position;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return this;
  }

  @Override
  protected Object details() {
    return position;
  }

  @Override
  protected void write(NodeWriter out) {
    out.number(position);
  }
}
