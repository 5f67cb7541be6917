package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.sql.grammar.SqlGrammar;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Explains why the parser has stopped at a token, by the usual slips where one fits. */
final class SyntaxError {
  private static final int MAX_QUOTED_LENGTH = 40;
  private static final int MIN_MISSPELLED_LENGTH = 3;
  private static final String CURLY_QUOTES = "\u2018\u2019\u201A\u201C\u201D\u201E\u00B4";
  private static final Set<Integer> CLAUSES =
      Set.of(SqlGrammar.WHERE, SqlGrammar.GROUP, SqlGrammar.HAVING);

  private final LexemeStream tokens;
  private final String expected;
  private final Array<String> commandWords;
  private final IntervalSet allowedHere;
  private final IntervalSet allowedBefore;
  private final Lexeme found;
  private final Lexeme previous;

  /** The sets are all that could have come in place of this token, and of the one before it. */
  SyntaxError(
      LexemeStream tokens, ParserState stuck, IntervalSet allowedHere, IntervalSet allowedBefore) {
    this(tokens, Expectations.describe(stuck), allowedHere, allowedBefore, Array.empty());
  }

  /** An error in a command, where one of these symbols or words could have come. */
  SyntaxError(LexemeStream tokens, String expected, IntervalSet symbols, Array<String> words) {
    this(tokens, expected, symbols, new IntervalSet(), words);
  }

  private SyntaxError(
      LexemeStream tokens,
      String expected,
      IntervalSet allowedHere,
      IntervalSet allowedBefore,
      Array<String> commandWords) {
    this.tokens = tokens;
    this.expected = expected;
    this.commandWords = commandWords;
    this.allowedHere = allowedHere;
    this.allowedBefore = allowedBefore;
    this.found = tokens.current();
    this.previous = tokens.get(tokens.index() - 1);
  }

  SqlException explain() {
    return new UnsupportedSyntax(tokens)
        .find()
        .orElse(() -> OtherDialects.find(tokens))
        .orElse(this::badToken)
        .orElse(this::commaTooMany)
        .orElse(this::misusedSymbol)
        .orElse(() -> misspelled(found, allowedHere))
        .orElse(this::misspelledBefore)
        .orElse(this::unbalancedBracket)
        .getOrElse(() -> Syntax.error(expectation() + hint(), found.span()));
  }

  private Option<SqlException> badToken() {
    return switch (found.spelling()) {
      case SqlGrammar.DOT ->
          Option.when(
              IdentifierClauses.isFromClause(found),
              () ->
                  new SqlException(
                      "IDENTIFIER_TOO_MANY_NAME_PARTS",
                      "a name here has only one part",
                      found.span()));
      case Lexer.MALFORMED_HINT -> at(found, "a hint is a name, with or without arguments");
      case Lexer.UNCLOSED_COMMENT ->
          Option.some(
              new SqlException(
                  "UNCLOSED_BRACKETED_COMMENT",
                  "this comment is never closed with */",
                  found.span()));
      case Lexer.UNCLOSED_QUOTE -> at(found, "this quote is never closed");
      case Lexer.STRAY_CHARACTER ->
          at(
              found,
              CURLY_QUOTES.contains(found.getText())
                  ? quote(found) + " is a curly quote; a string needs straight ones, ' or \""
                  : "the character "
                      + describeCharacter(found.getText().codePointAt(0))
                      + " means nothing here"
                      + (found.getText().equals("$")
                          ? "; a variable needs a value, from SET or -d"
                          : ""));
      default -> stringOverLines();
    };
  }

  private static String describeCharacter(int codePoint) {
    return codePoint > ' ' && codePoint < 127
        ? "`" + (char) codePoint + "`"
        : String.format(Locale.ROOT, "U+%04X", codePoint);
  }

  /** A quote that was not closed pairs up with the next one, and the last one is left over. */
  private Option<SqlException> stringOverLines() {
    for (int i = tokens.index() - 1; i >= Math.max(0, tokens.index() - 2); i--) {
      Lexeme string = tokens.get(i);
      if (string.spelling() == SqlGrammar.STRING
          && string.end() == tokens.get(i + 1).start()
          && tokens.get(i + 1).isWord()) {
        return at(
            string,
            "this string ends right before "
                + quote(tokens.get(i + 1))
                + "; is a quote missing, or not escaped?");
      }
    }
    return Option.none();
  }

  private Option<SqlException> commaTooMany() {
    boolean endsList =
        Keywords.isKeyword(found.spelling())
            || found.spelling() == SqlGrammar.RPAREN
            || found.spelling() == Token.EOF;
    if (previous.spelling() != SqlGrammar.COMMA
        || previous == found
        || !(endsList || found.spelling() == SqlGrammar.COMMA)) {
      return Option.none();
    }
    String errorClass =
        found.spelling() == SqlGrammar.FROM ? "TRAILING_COMMA_IN_SELECT" : "PARSE_SYNTAX_ERROR";
    return Option.some(
        new SqlException(
            errorClass, expectation() + "; is the comma before it one too many?", found.span()));
  }

  private Option<SqlException> misusedSymbol() {
    if (found.spelling() == SqlGrammar.BANG
        && allowedHere.contains(SqlGrammar.INFIX_NOT)
        && tokens.get(tokens.index() + 1).isWord()) {
      return Option.some(
          new SqlException("SYNTAX_DISCONTINUED", "write NOT here, not !", found.span()));
    }
    Lexeme next = tokens.get(tokens.index() + 1);
    if (found.spelling() == SqlGrammar.MINUS
        && previous.isWord()
        && next.isWord()
        && previous.end() + 1 == next.start()) {
      return Option.some(
          new SqlException(
              "INVALID_IDENTIFIER",
              "a name with a hyphen needs backquotes",
              previous.through(next)));
    }
    return Option.none();
  }

  /**
   * A misspelled keyword is often taken for an alias or a column, and the next token is refused.
   */
  private Option<SqlException> misspelledBefore() {
    return previous != found && previous.getType() == SqlGrammar.IDENTIFIER
        ? misspelled(previous, allowedBefore)
        : Option.none();
  }

  private Option<SqlException> misspelled(Lexeme word, IntervalSet allowed) {
    if (!word.isWord()
        || word.isQuoted()
        || (word.spelling() != SqlGrammar.IDENTIFIER && allowed.contains(word.spelling()))) {
      return Option.none();
    }
    Array<String> keywords =
        Array.ofAll(allowed.toList())
            .filter(type -> type > SqlGrammar.TIME_UNIT)
            .map(Keywords::spell)
            .appendAll(commandWords)
            .filter(keyword -> keyword.length() >= MIN_MISSPELLED_LENGTH);
    return Misspellings.closest(word.getText(), keywords)
        .headOption()
        .map(
            keyword ->
                new SqlException(
                    new Diagnostic(
                            "PARSE_SYNTAX_ERROR",
                            quote(word) + " looks like a misspelled keyword",
                            word.span())
                        .withSuggestions(Array.of(keyword))));
  }

  private Option<SqlException> unbalancedBracket() {
    Deque<Lexeme> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      Lexeme token = tokens.get(i);
      if (token.spelling() == SqlGrammar.LPAREN || token.spelling() == SqlGrammar.LBRACKET) {
        open.push(token);
      } else if (isClosing(token.spelling())
          && open.poll() == null
          && token == found
          && allowedHere.contains(Token.EOF)) {
        return at(found, "this " + quote(found) + " closes nothing");
      }
    }
    Lexeme unclosed = open.peek();
    boolean couldClose =
        allowedHere.contains(SqlGrammar.RPAREN) || allowedHere.contains(SqlGrammar.RBRACKET);
    if (unclosed == null || unclosed.start() >= found.start() || !couldClose) {
      return Option.none();
    }
    Span place = unclosed.span();
    return at(
        found,
        expectation()
            + "; the "
            + quote(unclosed)
            + " at line "
            + place.line()
            + ", column "
            + place.column()
            + " is never closed");
  }

  private static boolean isClosing(int type) {
    return type == SqlGrammar.RPAREN || type == SqlGrammar.RBRACKET;
  }

  private String expectation() {
    String what =
        found.spelling() == Token.EOF ? "the statement ends here" : "found " + quote(found);
    return "expected " + expected + ", but " + what;
  }

  private String hint() {
    int type = found.spelling();
    if (allowedHere.contains(Token.EOF)
        && (type == SqlGrammar.SELECT || type == SqlGrammar.CREATE || type == SqlGrammar.INSERT)) {
      return "; is a semicolon missing before it?";
    }
    if (allowedHere.contains(Token.EOF) && CLAUSES.contains(type)) {
      return "; the order is FROM, WHERE, GROUP BY, HAVING, ORDER BY, LIMIT, each at most once";
    }
    if (previous != found
        && previous.getType() == SqlGrammar.IDENTIFIER
        && startsClause(previous.spelling())) {
      return "; is BY missing after " + quote(previous) + "?";
    }
    boolean startsItem =
        type == SqlGrammar.IDENTIFIER
            || type == SqlGrammar.NUMBER
            || type == SqlGrammar.STRING
            || type == SqlGrammar.LPAREN;
    if (allowedHere.contains(SqlGrammar.COMMA) && (startsItem || type == SqlGrammar.DOT)) {
      return startsItem
          ? "; is a comma missing?"
          : "; is a comma missing before " + quote(previous) + "?";
    }
    return "";
  }

  private static boolean startsClause(int type) {
    return type == SqlGrammar.GROUP
        || type == SqlGrammar.ORDER
        || type == SqlGrammar.SORT
        || type == SqlGrammar.PARTITION;
  }

  private static Option<SqlException> at(Lexeme token, String message) {
    return Option.some(Syntax.error(message, token.span()));
  }

  private static String quote(Lexeme token) {
    String text = token.getText();
    boolean isLong = text.codePointCount(0, text.length()) > MAX_QUOTED_LENGTH;
    return "`"
        + (isLong ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_LENGTH)) + "..." : text)
        + "`";
  }
}
