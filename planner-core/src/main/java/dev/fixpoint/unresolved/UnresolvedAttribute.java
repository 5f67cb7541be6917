package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/**
 * A name such as {@code a.b.c}. Only analysis tells the qualifier, the column and the fields apart.
 * A lambda's variable and {@code current_date} without parentheses are such names too.
 */
public final class UnresolvedAttribute extends UnresolvedExpression {
  private final Array<String> parts;

  public UnresolvedAttribute(Array<String> parts, Span span) {
    super(Array.empty(), span);
    this.parts = parts;
  }

  public Array<String> nameParts() {
    return parts;
  }

  /** Whether this is one name, in any letter case, without a qualifier. */
  public boolean isNamed(String name) {
    return parts.size() == 1 && parts.get(0).equalsIgnoreCase(name);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return this;
  }

  @Override
  protected Object details() {
    return parts;
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(Names.qualified(parts));
  }
}
