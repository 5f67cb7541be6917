package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** A run of one set operator over two or more inputs, applied from left to right. */
public final class UnresolvedSetOperation extends UnresolvedPlan {
  /** The operators, under their names in plans. */
  public enum Type {
    UNION("Union"),
    INTERSECT("Intersect"),
    EXCEPT("Except");

    private final String kind;

    Type(String kind) {
      this.kind = kind;
    }
  }

  private final Type type;
  private final boolean all;

  public UnresolvedSetOperation(Type type, boolean all, Array<LogicalPlan> inputs, Span span) {
    super(inputs, Array.empty(), span);
    this.type = type;
    this.all = all;
  }

  public Type type() {
    return type;
  }

  public boolean isAll() {
    return all;
  }

  @Override
  public String kind() {
    return type.kind;
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new UnresolvedSetOperation(type, all, children, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(all ? "ALL" : "DISTINCT");
  }
}
