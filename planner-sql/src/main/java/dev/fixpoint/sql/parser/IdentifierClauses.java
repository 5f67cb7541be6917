package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.sql.grammar.SqlGrammar;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Replaces each {@code IDENTIFIER('a.b')} among the tokens by the name that it spells. */
final class IdentifierClauses {
  private IdentifierClauses() {}

  static List<Lexeme> expand(List<Lexeme> tokens) {
    int next = 0;
    while (next < tokens.size() && !startsClause(tokens, next)) {
      next++;
    }
    if (next == tokens.size()) {
      return tokens;
    }
    List<Lexeme> expanded = new ArrayList<>(tokens.subList(0, next));
    while (next < tokens.size()) {
      if (startsClause(tokens, next)) {
        next = expandClause(tokens, next, expanded);
      } else {
        expanded.add(tokens.get(next++));
      }
    }
    return expanded;
  }

  private static boolean startsClause(List<Lexeme> tokens, int i) {
    return tokens.get(i).is("identifier")
        && i + 2 < tokens.size()
        && tokens.get(i + 1).spelling() == SqlGrammar.LPAREN
        && isConstant(tokens.get(i + 2));
  }

  private static boolean isConstant(Lexeme token) {
    return token.spelling() == SqlGrammar.STRING
        || token.spelling() == SqlGrammar.COLON
        || token.spelling() == SqlGrammar.QUESTION;
  }

  /** Returns the index after the clause. */
  private static int expandClause(List<Lexeme> tokens, int start, List<Lexeme> expanded) {
    StringBuilder text = new StringBuilder();
    for (int i = start + 2; i < tokens.size(); i++) {
      Lexeme token = tokens.get(i);
      boolean followsString = tokens.get(i - 1).spelling() == SqlGrammar.STRING;
      if (token.spelling() == SqlGrammar.STRING) {
        text.append(Literals.string(token));
      } else if (token.spelling() == SqlGrammar.RPAREN && followsString) {
        addName(text.toString(), tokens.get(start).through(token), expanded);
        return i + 1;
      } else if (token.spelling() != SqlGrammar.CONCAT || !followsString) {
        break;
      }
    }
    throw Syntax.unsupported(
        "IDENTIFIER with anything but string literals", tokens.get(start).span());
  }

  private static void addName(String text, Span clause, List<Lexeme> expanded) {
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
