package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/** {@code name => value} in a call. */
public final class NamedArgument extends UnresolvedExpression {
  private final String name;

  public NamedArgument(String name, Expression value, Span span) {
    super(Array.of(value), span);
    this.name = name;
  }

  public String name() {
    return name;
  }

  public Expression value() {
    return children().get(0);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new NamedArgument(name, children.get(0), span());
  }

  @Override
  protected Object details() {
    return name;
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(Names.quoted(name)).text(" => ").expression(value());
  }
}
