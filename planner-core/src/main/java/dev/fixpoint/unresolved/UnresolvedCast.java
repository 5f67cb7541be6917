package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.List;

/** CAST, TRY_CAST or {@code ::}. */
public final class UnresolvedCast extends UnresolvedExpression {
  private final DataType target;
  private final boolean isTry;

  public UnresolvedCast(Expression child, DataType target, boolean isTry, Span span) {
    super(Array.of(child), span);
    this.target = target;
    this.isTry = isTry;
  }

  public Expression child() {
    return children().get(0);
  }

  /** The type as written, CHAR and VARCHAR included. */
  public DataType target() {
    return target;
  }

  public boolean isTry() {
    return isTry;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new UnresolvedCast(children.get(0), target, isTry, span());
  }

  @Override
  protected Object details() {
    return List.of(target, isTry);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(isTry ? "TRY_CAST(" : "CAST(")
        .expression(child())
        .text(" AS ")
        .text(target.name())
        .text(")");
  }
}
