package dev.fixpoint.sql;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.sql.parser.SqlParser;
import dev.fixpoint.sql.parser.StatementText;
import io.vavr.control.Option;

/** One statement of a script, which a {@link Session} has found and can execute. */
public final class Statement {
  private final StatementText text;
  private final SqlParser parser;
  private final long lexNanos;

  Statement(StatementText text, SqlParser parser, long lexNanos) {
    this.parser = parser;
    this.text = text;
    this.lexNanos = lexNanos;
  }

  /** From its first token to its last, without the semicolon. */
  public Span span() {
    return text.span();
  }

  /**
   * What its first words say that it is, in small letters: {@code query}, {@code insert}, {@code
   * create table}, {@code set} and so on. The rest of it may still be malformed.
   */
  public Option<String> kind() {
    return parser.kindOf(text);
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
