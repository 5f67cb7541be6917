package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/** An item of a list or a field of a struct, with its name. A generator may have several. */
public final class UnresolvedAlias extends UnresolvedExpression {
  private final Array<String> names;

  public UnresolvedAlias(Expression child, Array<String> names, Span span) {
    super(Array.of(child), span);
    this.names = names;
  }

  public Expression child() {
    return children().get(0);
  }

  public Array<String> names() {
    return names;
  }

  /** The first name. */
  public String name() {
    return names.get(0);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new UnresolvedAlias(children.get(0), names, span());
  }

  @Override
  protected Object details() {
    return names;
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(child())
        .text(" AS ")
        .text(names.size() == 1 ? Names.quoted(name()) : Names.parenthesized(names));
  }
}
