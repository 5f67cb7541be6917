package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.sql.grammar.SqlGrammar;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** The tokens of one statement, cut from a script but not parsed yet. */
public final class StatementText {
  private final Span span;
  private final List<Lexeme> tokens;

  /** The tokens of a statement that is too long may be left out. */
  StatementText(Span span, List<Lexeme> tokens) {
    this.span = span;
    this.tokens = tokens;
  }

  /** From the first token to the last, without the semicolon. */
  public Span span() {
    return span;
  }

  /** Whether the text starts with a name and a type, rather than with a type. */
  boolean startsWithField() {
    int second = tokens.size() < 2 ? Token.EOF : tokens.get(1).spelling();
    return switch (second) {
      case Token.EOF,
          SqlGrammar.TIME_UNIT,
          SqlGrammar.WITH,
          SqlGrammar.WITHOUT,
          SqlGrammar.COLLATE ->
          false;
      default -> second == SqlGrammar.COLON || tokens.get(1).isWord();
    };
  }

  /** The tokens as the grammar takes them, ending in EOF. */
  Lexeme[] prepare(Limits limits) {
    if (span.length() > limits.statementLength()) {
      throw SqlException.limitExceeded(
              "the statement is longer than " + limits.statementLength() + " characters")
          .orAt(tokens.get(0).span());
    }
    List<Lexeme> expanded = IdentifierClauses.expand(tokens);
    Lexeme[] prepared = expanded.toArray(new Lexeme[expanded.size() + 1]);
    prepared[expanded.size()] = new Lexeme(Token.EOF, span.source(), span.end(), span.end());
    return prepared;
  }
}
