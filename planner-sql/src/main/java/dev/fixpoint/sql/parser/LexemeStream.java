package dev.fixpoint.sql.parser;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** The tokens of one statement, the last of which is EOF, as ANTLR reads them. */
final class LexemeStream implements TokenStream {
  private final Lexeme[] tokens;
  private int index;

  LexemeStream(Lexeme[] tokens) {
    this.tokens = tokens;
  }

  Lexeme current() {
    return tokens[index];
  }

  @Override
  public Lexeme get(int position) {
    return tokens[Math.max(0, Math.min(position, tokens.length - 1))];
  }

  @Override
  public Token LT(int k) {
    return k == 1 ? tokens[index] : get(k > 0 ? index + k - 1 : index + k);
  }

  @Override
  public int LA(int k) {
    return LT(k).getType();
  }

  @Override
  public void consume() {
    index++;
  }

  @Override
  public int index() {
    return index;
  }

  @Override
  public void seek(int position) {
    index = position;
  }

  @Override
  public int size() {
    return tokens.length;
  }

  @Override
  public int mark() {
    return 0;
  }

  @Override
  public void release(int marker) {}

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public String getSourceName() {
    return tokens[0].span().source().name();
  }

  @Override
  public String getText() {
    return getText(Interval.of(0, tokens.length - 1));
  }

  @Override
  public String getText(Interval interval) {
    return getText(get(interval.a), get(interval.b));
  }

  @Override
  public String getText(RuleContext context) {
    return getText(((ParserRuleContext) context).start, ((ParserRuleContext) context).stop);
  }

  @Override
  public String getText(Token first, Token last) {
    return Syntax.span(first, last).text();
  }
}
