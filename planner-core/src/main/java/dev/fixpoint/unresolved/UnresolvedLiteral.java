package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/** A constant at its place in the text. */
public final class UnresolvedLiteral extends UnresolvedExpression {
  private final Literal literal;

  public UnresolvedLiteral(Literal literal, Span span) {
    super(Array.empty(), span);
    this.literal = literal;
  }

  public Literal literal() {
    return literal;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return this;
  }

  @Override
  protected Object details() {
    return literal;
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(literal);
  }
}
