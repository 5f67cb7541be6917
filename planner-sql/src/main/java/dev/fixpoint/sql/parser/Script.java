package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.limit.Limits;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Cuts a text into statements at its semicolons, one by one. It never fails. */
public final class Script {
  /** Beyond so many tokens, a statement is measured before more of them are kept. */
  private static final int TOKENS_KEPT_UNMEASURED = 1 << 18;

  private final Limits limits;
  private Lexer lexer;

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
    Lexeme first = lexer.next();
    while (first.spelling() == Lexer.SEMICOLON) {
      first = lexer.next();
    }
    if (first.spelling() == Token.EOF) {
      return Option.none();
    }
    List<Lexeme> tokens = new ArrayList<>(128);
    Lexeme last = first;
    for (Lexeme token = first; !endsStatement(token); token = lexer.next()) {
      last = token;
      tokens.add(token);
      if (tokens.size() == TOKENS_KEPT_UNMEASURED) {
        Lexer ahead = lexer.copy();
        StatementSize size = measure(tokens, ahead);
        if (size.refusal() != null) {
          lexer = ahead;
          return Option.some(
              new StatementText(first.through(size.last()), List.of(first), size.refusal()));
        }
      }
    }
    return Option.some(new StatementText(first.through(last), tokens, null));
  }

  private StatementSize measure(List<Lexeme> kept, Lexer rest) {
    StatementSize size = new StatementSize(kept.get(0), limits);
    kept.forEach(size::add);
    for (Lexeme token = rest.next(); !endsStatement(token); token = rest.next()) {
      size.add(token);
    }
    return size;
  }

  private static boolean endsStatement(Lexeme token) {
    return token.spelling() == Lexer.SEMICOLON || token.spelling() == Token.EOF;
  }
}
