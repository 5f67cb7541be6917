package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.sql.grammar.SqlGrammar;
import org.antlr.v4.runtime.Token;

/**
 * Cuts a text into tokens. It never fails: what is no token gets a type that the grammar lacks, so
 * that the end of a faulty statement is still found. Hints count as comments, and {@link
 * HintReader} reads them.
 */
final class Lexer {
  static final int SEMICOLON = -2;
  static final int STRAY_CHARACTER = -3;
  static final int UNCLOSED_QUOTE = -4;
  static final int UNCLOSED_COMMENT = -5;
  static final int MALFORMED_HINT = -6;

  /** Each is a search to the end of the text, so after these many no quote is searched for. */
  private static final int MOST_UNCLOSED_QUOTES = 16;

  private final Source source;
  private final String text;
  private int position;
  private int malformedHint = -1;
  private int previousType;
  private int unclosedQuotes;

  /** The open angle brackets of a type, within which {@code >>} is two tokens. */
  private int openAngles;

  Lexer(Source source) {
    this.source = source;
    this.text = source.text();
  }

  /** A lexer that goes on from here without moving this one. */
  Lexer copy() {
    Lexer copy = new Lexer(source);
    copy.position = position;
    return copy;
  }

  int position() {
    return position;
  }

  /** The next semicolon or the end. It is quick about the characters that cannot hide one. */
  Lexeme endOfStatement() {
    while (true) {
      while (position < text.length()
          && "0123456789 \n,.()[]+*=<>~!".indexOf(text.charAt(position)) >= 0) {
        position++;
      }
      Lexeme token = next();
      if (token.spelling() == SEMICOLON || token.spelling() == Token.EOF) {
        return token;
      }
    }
  }

  Lexeme next() {
    boolean commentsAreClosed = skipBlanks();
    int start = position;
    Lexeme token;
    if (!commentsAreClosed) {
      position = text.length();
      token = new Lexeme(UNCLOSED_COMMENT, source, start, start + 2);
    } else if (malformedHint >= 0) {
      token = new Lexeme(MALFORMED_HINT, source, malformedHint, malformedHint + 1);
      malformedHint = -1;
    } else if (start == text.length()) {
      token = new Lexeme(Token.EOF, source, start, start);
    } else if (text.charAt(start) == '`') {
      token = quotedName(start);
    } else {
      int type = scan(text.charAt(start));
      token = new Lexeme(type, source, start, position);
    }
    previousType = token.spelling();
    return token;
  }

  /** Stops at the start of a token, or of a comment that is not closed. */
  private boolean skipBlanks() {
    while (position < text.length()) {
      char c = text.charAt(position);
      if (c == ' ' || c == '\n' || isRareBlank(c)) {
        position++;
      } else if (c == '-' && at(position + 1) == '-') {
        skipLineComment();
      } else if (c != '/' || at(position + 1) != '*') {
        return true;
      } else if (!skipBracketedComment()) {
        return false;
      }
    }
    return true;
  }

  private static boolean isRareBlank(char c) {
    return c < 128 ? c >= '\t' && c <= '\r' : Character.isSpaceChar(c) || c == '\uFEFF';
  }

  private void skipLineComment() {
    while (position < text.length()
        && text.charAt(position) != '\n'
        && text.charAt(position) != '\r') {
      position++;
    }
  }

  /** Hints are dropped, but arguments without a name before them are a slip that Spark refuses. */
  private void checkHint(int start, int end) {
    int depth = 0;
    char before = ' ';
    for (int i = start; i < end; i++) {
      char c = text.charAt(i);
      if (c == '('
          && depth == 0
          && !Character.isLetterOrDigit(before)
          && before != '_'
          && before != '`') {
        malformedHint = i;
      }
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      before = Character.isWhitespace(c) ? before : c;
    }
  }

  /** Comments nest, except that a hint inside one opens nothing. */
  private boolean skipBracketedComment() {
    int depth = 1;
    int i = position + 2;
    while (i < text.length()) {
      if (text.startsWith("*/", i)) {
        i += 2;
        if (--depth == 0) {
          if (previousType == SqlGrammar.SELECT && at(position + 2) == '+') {
            checkHint(position, i);
          }
          position = i;
          return true;
        }
      } else if (text.startsWith("/*", i) && at(i + 2) != '+') {
        i += 2;
        depth++;
      } else {
        i++;
      }
    }
    return false;
  }

  private int scan(char first) {
    if (first == '\'' || first == '"') {
      return string(true);
    }
    if ((first == 'r' || first == 'R') && (at(position + 1) == '\'' || at(position + 1) == '"')) {
      position++;
      return string(false);
    }
    if ((isDigit(first) || (first == '.' && isDigit(at(position + 1)))) && number()) {
      return SqlGrammar.NUMBER;
    }
    return isWordPartAt(position) ? word() : symbol(first);
  }

  private int word() {
    int start = position;
    while (isWordPartAt(position)) {
      position++;
    }
    return Keywords.typeOf(text, start, position);
  }

  /** Takes the longest number that no letter follows. A word may start with digits. */
  private boolean number() {
    int whole = skipDigits(position);
    int fraction = at(whole) == '.' ? skipDigits(whole + 1) : whole;
    int exponent = skipExponent(fraction);
    int end = skipTypeSuffix(exponent, exponent == whole);
    if (isWordPartAt(end)) {
      end = whole;
    }
    if (end == position || isWordPartAt(end)) {
      return false;
    }
    position = end;
    return true;
  }

  private int skipDigits(int from) {
    int i = from;
    while (isDigit(at(i))) {
      i++;
    }
    return i;
  }

  private int skipExponent(int from) {
    if (at(from) != 'e' && at(from) != 'E') {
      return from;
    }
    int digits = at(from + 1) == '+' || at(from + 1) == '-' ? from + 2 : from + 1;
    return isDigit(at(digits)) ? skipDigits(digits) : from;
  }

  private int skipTypeSuffix(int from, boolean isWhole) {
    return switch (at(from)) {
      case 'd', 'D', 'f', 'F' -> from + 1;
      case 'l', 'L', 's', 'S', 'y', 'Y' -> isWhole ? from + 1 : from;
      case 'b', 'B' -> at(from + 1) == 'd' || at(from + 1) == 'D' ? from + 2 : from;
      default -> from;
    };
  }

  /** After a quote that is not closed, lexing goes on as if it were not there. */
  private int string(boolean hasEscapes) {
    char quote = text.charAt(position++);
    for (int i = position; i < text.length() && unclosedQuotes < MOST_UNCLOSED_QUOTES; i++) {
      char c = text.charAt(i);
      if (hasEscapes && (c == '\\' || (c == quote && at(i + 1) == quote))) {
        i++;
      } else if (c == quote) {
        position = i + 1;
        return SqlGrammar.STRING;
      }
    }
    unclosedQuotes++;
    return UNCLOSED_QUOTE;
  }

  private Lexeme quotedName(int start) {
    int close = text.indexOf('`', start + 1);
    while (close >= 0 && at(close + 1) == '`') {
      close = text.indexOf('`', close + 2);
    }
    position = Math.max(close, start) + 1;
    return close < 0
        ? new Lexeme(UNCLOSED_QUOTE, source, start, position)
        : Lexeme.quoted(
            text.substring(start + 1, close).replace("``", "`"), source, start, position);
  }

  private int symbol(char first) {
    position++;
    return switch (first) {
      case '(' -> SqlGrammar.LPAREN;
      case ')' -> SqlGrammar.RPAREN;
      case '[' -> SqlGrammar.LBRACKET;
      case ']' -> SqlGrammar.RBRACKET;
      case ',' -> SqlGrammar.COMMA;
      case '.' -> SqlGrammar.DOT;
      case '?' -> SqlGrammar.QUESTION;
      case '+' -> SqlGrammar.PLUS;
      case '*' -> SqlGrammar.STAR;
      case '/' -> SqlGrammar.SLASH;
      case '%' -> SqlGrammar.MODULO;
      case '&' -> SqlGrammar.AMPERSAND;
      case '^' -> SqlGrammar.CARET;
      case '~' -> SqlGrammar.TILDE;
      case '-' -> take('>') ? SqlGrammar.ARROW : SqlGrammar.MINUS;
      case ':' -> take(':') ? SqlGrammar.DOUBLE_COLON : SqlGrammar.COLON;
      case '|' -> take('|') ? SqlGrammar.CONCAT : take('>') ? SqlGrammar.PIPE : SqlGrammar.BAR;
      case '=' -> afterEquals();
      case '!' -> afterBang();
      case '<' -> afterLess();
      case '>' -> afterGreater();
      case ';' -> {
        openAngles = 0;
        yield SEMICOLON;
      }
      default -> {
        position = text.offsetByCodePoints(position - 1, 1);
        yield STRAY_CHARACTER;
      }
    };
  }

  private int afterEquals() {
    return !take('=') && take('>') ? SqlGrammar.FAT_ARROW : SqlGrammar.EQ;
  }

  private int afterBang() {
    if (take('=')) {
      return SqlGrammar.NEQ;
    }
    return take('>') ? SqlGrammar.LTE : take('<') ? SqlGrammar.GTE : SqlGrammar.BANG;
  }

  private int afterLess() {
    if (take('=')) {
      return take('>') ? SqlGrammar.NULL_SAFE_EQ : SqlGrammar.LTE;
    }
    if (take('>')) {
      return SqlGrammar.NEQ;
    }
    if (take('<')) {
      return SqlGrammar.SHIFT_LEFT;
    }
    if (previousType == SqlGrammar.ARRAY
        || previousType == SqlGrammar.MAP
        || previousType == SqlGrammar.STRUCT) {
      openAngles++;
    }
    return SqlGrammar.LT;
  }

  private int afterGreater() {
    if (take('=')) {
      return SqlGrammar.GTE;
    }
    if (openAngles > 0) {
      openAngles--;
    } else if (take('>')) {
      return take('>') ? SqlGrammar.SHIFT_RIGHT_UNSIGNED : SqlGrammar.SHIFT_RIGHT;
    }
    return SqlGrammar.GT;
  }

  private boolean take(char wanted) {
    boolean found = at(position) == wanted;
    if (found) {
      position++;
    }
    return found;
  }

  private boolean isWordPartAt(int index) {
    char c = at(index);
    if (c < 128) {
      return (c >= 'a' && c <= 'z') || c == '_' || (c >= 'A' && c <= 'Z') || isDigit(c);
    }
    boolean endsPair = Character.isLowSurrogate(c) && index > 0;
    return Character.isLetter(endsPair ? text.codePointBefore(index + 1) : text.codePointAt(index));
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private char at(int index) {
    return index < text.length() ? text.charAt(index) : 0;
  }
}
