package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/** {@code base[key]}, or {@code base.field} with the field's name as a string literal. */
public final class UnresolvedExtractValue extends UnresolvedExpression {
  public UnresolvedExtractValue(Expression base, Expression key, Span span) {
    super(Array.of(base, key), span);
  }

  public Expression base() {
    return children().get(0);
  }

  public Expression key() {
    return children().get(1);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new UnresolvedExtractValue(children.get(0), children.get(1), span());
  }

  @Override
  protected Object details() {
    return "[]";
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(base()).text("[").expression(key()).text("]");
  }
}
