package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.grammar.SqlGrammar;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The tokens of one statement, cut from a script but not parsed yet. */
public final class StatementText {
  private static final int WORDS_FOR_KIND = 12;

  private final Span span;
  private final List<Lexeme> tokens;
  private final @Nullable SqlException refusal;

  /** A statement that is refused already may lack tokens. */
  StatementText(Span span, List<Lexeme> tokens, @Nullable SqlException refusal) {
    this.refusal = refusal;
    this.span = span;
    this.tokens = tokens;
  }

  /** From the first token to the last, without the semicolon. */
  public Span span() {
    return span;
  }

  /** Whether an offset of the source is in a token, rather than in a comment or a blank. */
  public boolean hasTokenAt(int offset) {
    int low = 0;
    int high = tokens.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (tokens.get(middle).end() <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < tokens.size() && tokens.get(low).start() <= offset;
  }

  List<Lexeme> tokens() {
    return tokens;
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
  Lexeme[] prepare() {
    if (refusal != null) {
      throw refusal;
    }

    return ended(tokens);
  }

  StatementText withTokens(List<Lexeme> others) {
    return new StatementText(span, others, refusal);
  }

  /** Enough tokens to tell the kind of a command, even of one that is refused. */
  Lexeme[] firstWords() {
    return ended(tokens.subList(0, Math.min(tokens.size(), WORDS_FOR_KIND)));
  }

  private Lexeme[] ended(List<Lexeme> words) {
    Lexeme[] prepared = words.toArray(new Lexeme[words.size() + 1]);
    prepared[words.size()] = new Lexeme(Token.EOF, span.source(), span.end(), span.end());
    return prepared;
  }
}
