package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.sql.grammar.SqlGrammar;
import org.jspecify.annotations.Nullable;

/**
 * Measures a huge statement token by token, so that one past a limit is refused without keeping its
 * tokens, which could fill the heap. It counts no more than the parser would.
 */
final class StatementSize {
  /** The outermost brackets of a column list or a window are no level to the parser. */
  private static final int BRACKETS_PER_LEVEL = 3;

  private final Limits limits;
  private final Lexeme first;
  private int previous;
  private int brackets;
  private int prefixOperators;
  private int bracketsOfRow = -1;
  private int columns;
  private @Nullable SqlException refusal;

  StatementSize(Lexeme first, Limits limits) {
    this.limits = limits;
    this.first = first;
  }

  static SqlException tooLong(Limits limits, Lexeme first) {
    return SqlException.limitExceeded(
            "the statement is longer than " + limits.statementLength() + " characters")
        .orAt(first.span());
  }

  static SqlException tooDeep(Limits limits, Lexeme where) {
    return SqlException.limitExceeded(
            "the statement is nested more than " + limits.nesting() + " levels deep")
        .orAt(where.span());
  }

  static SqlException tooWide(Limits limits, Lexeme where) {
    return SqlException.limitExceeded("a row has more than " + limits.columns() + " columns")
        .orAt(where.span());
  }

  void add(Lexeme token) {
    if (refusal != null) {
      return;
    }
    count(token.spelling());
    previous = token.spelling();
    if (token.end() - first.start() > limits.statementLength()) {
      refusal = tooLong(limits, first);
    } else if (Math.max(brackets, prefixOperators) / BRACKETS_PER_LEVEL > limits.nesting()) {
      refusal = tooDeep(limits, token);
    } else if (columns > limits.columns()) {
      refusal = tooWide(limits, token);
    }
  }

  private void count(int type) {
    prefixOperators =
        switch (type) {
          case SqlGrammar.NOT,
              SqlGrammar.BANG,
              SqlGrammar.TILDE,
              SqlGrammar.PLUS,
              SqlGrammar.MINUS ->
              prefixOperators + 1;
          default -> 0;
        };
    switch (type) {
      case SqlGrammar.LPAREN, SqlGrammar.LBRACKET -> {
        brackets++;
        if (previous == SqlGrammar.VALUES) {
          startRow();
        }
      }
      case SqlGrammar.RPAREN, SqlGrammar.RBRACKET -> {
        brackets--;
        bracketsOfRow = brackets < bracketsOfRow ? -1 : bracketsOfRow;
      }
      case SqlGrammar.SELECT -> startRow();
      case SqlGrammar.FROM, SqlGrammar.BY, SqlGrammar.VALUES, SqlGrammar.WINDOW, SqlGrammar.PIPE ->
          bracketsOfRow = -1;
      case SqlGrammar.COMMA -> columns += brackets == bracketsOfRow ? 1 : 0;
      default -> {}
    }
  }

  private void startRow() {
    bracketsOfRow = brackets;
    columns = 1;
  }

  /** Null if no limit has been passed. */
  @Nullable SqlException refusal() {
    return refusal;
  }
}
