package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** The name of a table, a view or a common table expression. */
public final class UnresolvedRelation extends UnresolvedPlan {
  private final Array<String> parts;

  public UnresolvedRelation(Array<String> parts, Span span) {
    super(Array.empty(), Array.empty(), span);
    this.parts = parts;
  }

  public Array<String> nameParts() {
    return parts;
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return this;
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(Names.qualified(parts));
  }
}
