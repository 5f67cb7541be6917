package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.SqlException;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/**
 * Settles the reading of each token when the parser first looks at it, and stops at the first
 * syntax error. ANTLR calls {@link #sync} before each choice, and {@link #recoverInline} where one
 * kind of token is required and another is found.
 */
final class ReadingStrategy extends DefaultErrorStrategy {
  private final LexemeStream tokens;

  // Where the parser stood when it first looked at the current token, and at the one before it.
  private int seenIndex = -1;
  private int seenState;
  private @Nullable RuleContext seenContext;
  private int earlierState;
  private @Nullable RuleContext earlierContext;

  ReadingStrategy(LexemeStream tokens) {
    this.tokens = tokens;
  }

  @Override
  public void sync(Parser parser) {
    if (tokens.index() != seenIndex) {
      lookAtNewToken(parser.getState(), parser.getContext());
    }
  }

  private void lookAtNewToken(int state, RuleContext context) {
    earlierState = seenState;
    earlierContext = seenIndex == tokens.index() - 1 ? seenContext : null;
    seenIndex = tokens.index();
    seenState = state;
    seenContext = context;
    Lexeme token = tokens.current();
    if (token.fallback() != token.getType()
        && !ParserState.accepts(state, context, token.getType())
        && ParserState.accepts(state, context, token.fallback())) {
      token.read(token.fallback(), token.fallback());
    }
  }

  @Override
  public Token recoverInline(Parser parser) {
    sync(parser);
    if (!ParserState.accepts(parser.getState(), parser.getContext(), tokens.LA(1))) {
      throw failure(parser);
    }
    return parser.consume();
  }

  @Override
  public void reportError(Parser parser, RecognitionException fault) {
    throw failure(parser);
  }

  @Override
  public void reportMatch(Parser parser) {}

  private SqlException failure(Parser parser) {
    ParserState stuck = new ParserState(parser.getState(), parser.getContext());
    return new SyntaxError(
            tokens,
            stuck,
            expectedAt(seenState, seenContext),
            expectedAt(earlierState, earlierContext))
        .explain();
  }

  private static IntervalSet expectedAt(int state, @Nullable RuleContext context) {
    return context == null ? new IntervalSet() : new ParserState(state, context).expected();
  }
}
