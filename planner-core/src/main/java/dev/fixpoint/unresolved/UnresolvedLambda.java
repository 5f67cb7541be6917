package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/** {@code (x, y) -> body}. */
public final class UnresolvedLambda extends UnresolvedExpression {
  private final Array<String> parameters;

  public UnresolvedLambda(Array<String> parameters, Expression body, Span span) {
    super(Array.of(body), span);
    this.parameters = parameters;
  }

  public Array<String> parameters() {
    return parameters;
  }

  public Expression body() {
    return children().get(0);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new UnresolvedLambda(parameters, children.get(0), span());
  }

  @Override
  protected Object details() {
    return parameters;
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(Names.parenthesized(parameters)).text(" -> ").expression(body());
  }
}
