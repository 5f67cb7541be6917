package dev.fixpoint.sql;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.sql.parser.StatementText;

/** One statement of a script, which a {@link Session} has found and can execute. */
public final class Statement {
  private final StatementText text;
  private final long lexNanos;

  Statement(StatementText text, long lexNanos) {
    this.text = text;
    this.lexNanos = lexNanos;
  }

  /** From its first token to its last, without the semicolon. */
  public Span span() {
    return text.span();
  }

  StatementText text() {
    return text;
  }

  long lexNanos() {
    return lexNanos;
  }

  @Override
  public String toString() {
    return span().text();
  }
}
