package dev.fixpoint.sql.command;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;

/** An expression that a table keeps as text, such as a default. */
public record WrittenExpression(Expression parsed, Span text) {
  public String sql() {
    return text.text();
  }
}
