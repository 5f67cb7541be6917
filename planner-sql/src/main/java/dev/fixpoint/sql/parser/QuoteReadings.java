package dev.fixpoint.sql.parser;

import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.sql.grammar.SqlGrammar;

/** Reads quoted text as the settings want it: in double quotes as a name, or without escapes. */
final class QuoteReadings {
  private QuoteReadings() {}

  static StatementText apply(StatementText text, Settings settings) {
    if (settings == Settings.DEFAULT) {
      return text;
    }
    boolean quotesNames = settings.isAnsi() && settings.has(Switch.DOUBLE_QUOTED_NAMES);
    boolean isRaw = settings.has(Switch.RAW_STRINGS);
    return quotesNames || isRaw
        ? text.withTokens(
            text.tokens().stream().map(token -> read(token, quotesNames, isRaw)).toList())
        : text;
  }

  private static Lexeme read(Lexeme token, boolean quotesNames, boolean isRaw) {
    if (token.spelling() != SqlGrammar.STRING) {
      return token;
    }
    String written = token.getText();
    if (quotesNames && written.startsWith("\"")) {
      String name = written.substring(1, written.length() - 1).replace("\"\"", "\"");
      return Lexeme.quoted(name, token.span().source(), token.start(), token.end());
    }
    return isRaw && !Character.isLetter(written.charAt(0)) ? token.asRawString() : token;
  }
}
