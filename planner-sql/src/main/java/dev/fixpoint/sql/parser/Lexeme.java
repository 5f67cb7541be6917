package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.sql.grammar.SqlGrammar;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/** A token, with the reading that it has now and the one that the parser may fall back on. */
final class Lexeme implements Token {
  private final Source source;
  private final int start;
  private final int end;
  private final int spelling;
  private final @Nullable String quotedName;
  private int reading;
  private int fallback;
  private int parameterNumber;

  Lexeme(int spelling, Source source, int start, int end) {
    this(spelling, source, start, end, null);
  }

  private Lexeme(int spelling, Source source, int start, int end, @Nullable String quotedName) {
    this.source = source;
    this.start = start;
    this.end = end;
    this.spelling = spelling;
    this.quotedName = quotedName;
    this.reading = spelling;
    this.fallback = spelling;
  }

  /** A name that can be no keyword, and whose text is not that of the source. */
  static Lexeme quoted(String name, Source source, int start, int end) {
    return new Lexeme(SqlGrammar.IDENTIFIER, source, start, end, name);
  }

  /** The same token without its readings, which belong to one run of the parser. */
  Lexeme copy() {
    return numbered(parameterNumber);
  }

  /** A {@code ?} that knows its position among the others. */
  Lexeme numbered(int position) {
    Lexeme copy = new Lexeme(spelling, source, start, end, quotedName);
    copy.parameterNumber = position;
    return copy;
  }

  /** A string as if it had been written with an {@code r} before it. */
  Lexeme asRawString() {
    return new Lexeme(spelling, source, start, end, "r" + getText());
  }

  /** 0 unless it was {@link #numbered}. */
  int parameterNumber() {
    return parameterNumber;
  }

  Span span() {
    return through(this);
  }

  Span through(Lexeme last) {
    return new Span(source, start, last.end);
  }

  /** The type that the token has by its characters alone. */
  int spelling() {
    return spelling;
  }

  int fallback() {
    return fallback;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  boolean isQuoted() {
    return quotedName != null && spelling == SqlGrammar.IDENTIFIER;
  }

  boolean isWord() {
    return spelling == SqlGrammar.IDENTIFIER || Keywords.isKeyword(spelling);
  }

  /** Whether this is the word without quotes, in any letter case. */
  boolean is(String word) {
    return end - start == word.length()
        && source.text().regionMatches(true, start, word, 0, word.length());
  }

  void read(int preferred, int otherwise) {
    reading = preferred;
    fallback = otherwise;
  }

  @Override
  public String getText() {
    return quotedName != null ? quotedName : source.text().substring(start, end);
  }

  @Override
  public int getType() {
    return reading;
  }

  @Override
  public int getLine() {
    return source.lineAt(start);
  }

  @Override
  public int getCharPositionInLine() {
    return source.columnAt(start) - 1;
  }

  @Override
  public int getChannel() {
    return DEFAULT_CHANNEL;
  }

  @Override
  public int getTokenIndex() {
    return -1;
  }

  @Override
  public int getStartIndex() {
    return start;
  }

  @Override
  public int getStopIndex() {
    return end - 1;
  }

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }
}
