package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Limits;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Cuts a text into statements at its semicolons, one by one. It never fails. */
public final class Script {
  /** Beyond so many tokens, a statement is measured before more of them are kept. */
  private static final int TOKENS_KEPT_UNMEASURED = 1 << 18;

  private final Limits limits;
  private final Lexer lexer;

  public Script(Source source, Limits limits) {
    this.lexer = new Lexer(source);
    this.limits = limits;
  }

  /** Whether a text ends in a semicolon that is outside any quotes or comment. */
  public static boolean endsInSemicolon(String text) {
    Lexer lexer = new Lexer(new Source("", text));
    int last = Token.EOF;
    for (Lexeme token = lexer.next(); token.spelling() != Token.EOF; token = lexer.next()) {
      if (token.spelling() == Lexer.UNCLOSED_QUOTE) {
        return false;
      }
      last = token.spelling();
    }
    return last == Lexer.SEMICOLON;
  }

  /** The next statement that is not empty. */
  public Option<StatementText> next() {
    int start = lexer.position();
    Lexeme first = lexer.next();
    while (first.spelling() == Lexer.SEMICOLON) {
      start = lexer.position();
      first = lexer.next();
    }
    if (first.spelling() == Token.EOF) {
      return Option.none();
    }
    List<Lexeme> tokens = new ArrayList<>(128);
    SqlException refusal = null;
    Lexeme token = first;
    for (; !endsStatement(token); token = refusal == null ? lexer.next() : lexer.endOfStatement()) {
      tokens.add(token);
      refusal = tokens.size() == TOKENS_KEPT_UNMEASURED ? measure(tokens) : null;
    }
    Span span = first.through(refusal == null ? tokens.get(tokens.size() - 1) : token);
    if (refusal == null && isTooLong(span.source().text(), start, token.start())) {
      refusal = StatementSize.tooLong(limits, first);
    }
    return Option.some(new StatementText(span, tokens, refusal));
  }

  /** Comments count, but not the blanks around the statement. */
  private boolean isTooLong(String text, int start, int end) {
    return end - start > limits.statementLength()
        && text.substring(start, end).strip().length() > limits.statementLength();
  }

  private @Nullable SqlException measure(List<Lexeme> kept) {
    StatementSize size = new StatementSize(kept.get(0), limits);
    kept.forEach(size::add);
    Lexer rest = lexer.copy();
    for (Lexeme token = rest.next();
        size.refusal() == null && !endsStatement(token);
        token = rest.next()) {
      size.add(token);
    }
    return size.refusal();
  }

  private static boolean endsStatement(Lexeme token) {
    return token.spelling() == Lexer.SEMICOLON || token.spelling() == Token.EOF;
  }
}
