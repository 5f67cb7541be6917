package dev.fixpoint.analysis;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.type.DataType;

/** An expression's place in the text, and what it was resolved to. */
public record TypedSpan(Span span, Expression expression) {
  public DataType type() {
    return expression.type();
  }
}
