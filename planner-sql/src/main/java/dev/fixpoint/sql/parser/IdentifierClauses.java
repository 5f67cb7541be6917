package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.sql.grammar.SqlGrammar;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.Token;

/**
 * Replaces each {@code IDENTIFIER(...)} among a statement's tokens by the name that it spells, so
 * that one can stand wherever a name can.
 */
final class IdentifierClauses {
  /** A clause, by the indexes of its first and last tokens. */
  record Range(int first, int last) {
    List<Lexeme> argumentIn(List<Lexeme> tokens) {
      return tokens.subList(first + 2, last);
    }
  }

  private IdentifierClauses() {}

  /** The clauses that hold no other, from the left. */
  static Array<Range> innermost(List<Lexeme> tokens, Limits limits) {
    int next = 0;
    while (next < tokens.size() && !startsClause(tokens, next)) {
      next++;
    }
    if (next == tokens.size()) {
      return Array.empty();
    }
    List<Range> found = new ArrayList<>();
    Deque<Integer> open = new ArrayDeque<>();
    int lastEnd = -1;
    for (; next < tokens.size(); next++) {
      if (tokens.get(next).spelling() == SqlGrammar.LPAREN) {
        open.push(next);
        if (open.size() > limits.nesting()) {
          throw StatementSize.tooDeep(limits, tokens.get(next));
        }
      } else if (tokens.get(next).spelling() == SqlGrammar.RPAREN && !open.isEmpty()) {
        int first = open.pop() - 1;
        if (first > lastEnd && startsClause(tokens, first)) {
          found.add(new Range(first, next));
          lastEnd = next;
        }
      }
    }
    return Array.ofAll(found);
  }

  private static boolean startsClause(List<Lexeme> tokens, int i) {
    return tokens.get(i).is("identifier")
        && i + 2 < tokens.size()
        && tokens.get(i + 1).spelling() == SqlGrammar.LPAREN
        && tokens.get(i + 2).spelling() != SqlGrammar.RPAREN;
  }

  /** The value of an argument that is only string literals, with or without {@code ||} between. */
  static Option<String> literalValue(List<Lexeme> argument) {
    StringBuilder text = new StringBuilder();
    boolean followsString = false;
    for (Lexeme token : argument) {
      if (token.spelling() == SqlGrammar.STRING) {
        text.append(Literals.string(token));
      } else if (token.spelling() != SqlGrammar.CONCAT || !followsString) {
        return Option.none();
      }
      followsString = token.spelling() == SqlGrammar.STRING;
    }
    return Option.when(followsString, text.toString());
  }

  /** New tokens, in which each clause is the name at its position. */
  static List<Lexeme> replace(List<Lexeme> tokens, Array<Range> clauses, Array<String> names) {
    List<Lexeme> replaced = new ArrayList<>();
    int next = 0;
    for (int i = 0; i < clauses.size(); i++) {
      Range clause = clauses.get(i);
      tokens.subList(next, clause.first()).forEach(token -> replaced.add(token.copy()));
      addName(
          names.get(i), tokens.get(clause.first()).through(tokens.get(clause.last())), replaced);
      next = clause.last() + 1;
    }
    tokens.subList(next, tokens.size()).forEach(token -> replaced.add(token.copy()));
    return replaced;
  }

  /** Each {@code ?} keeps its position, even after those in clauses are gone. */
  static List<Lexeme> withNumberedParameters(List<Lexeme> tokens) {
    List<Lexeme> numbered = new ArrayList<>(tokens.size());
    int count = 0;
    for (Lexeme token : tokens) {
      boolean isNew = token.spelling() == SqlGrammar.QUESTION && token.parameterNumber() == 0;
      numbered.add(isNew ? token.numbered(++count) : token);
    }
    return numbered;
  }

  /** Whether a token is a part of the name that a clause spells. */
  static boolean isFromClause(Lexeme token) {
    return (token.isQuoted() || token.spelling() == SqlGrammar.DOT)
        && token
            .span()
            .source()
            .text()
            .regionMatches(true, token.start(), "identifier", 0, "identifier".length());
  }

  private static void addName(String text, Span clause, List<Lexeme> expanded) {
    if (text.isBlank()) {
      throw new SqlException(
          "PARSE_EMPTY_STATEMENT", "this string is empty, and so no name", clause);
    }
    Lexer lexer = new Lexer(new Source("", text));
    while (true) {
      Lexeme part = lexer.next();
      Lexeme separator = lexer.next();
      if (!part.isWord()
          || (separator.spelling() != SqlGrammar.DOT && separator.spelling() != Token.EOF)) {
        throw Syntax.error("this string is not a name", clause);
      }
      expanded.add(Lexeme.quoted(part.getText(), clause.source(), clause.start(), clause.end()));
      if (separator.spelling() == Token.EOF) {
        return;
      }
      expanded.add(new Lexeme(SqlGrammar.DOT, clause.source(), clause.start(), clause.end()));
    }
  }
}
