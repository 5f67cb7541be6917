package dev.fixpoint.value.text;

import dev.fixpoint.diagnostic.SqlException;
import java.util.Arrays;

/** A compiled pattern of LIKE, where {@code _} is any character and {@code %} any run of them. */
public final class LikePattern {
  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;
  private static final int END = -3;

  /** Code points and wildcards, then {@link #END}. */
  private final int[] symbols;

  /** Fails with INVALID_FORMAT unless every escape precedes a wildcard or itself. */
  public LikePattern(String pattern, int escape) {
    int[] characters = pattern.codePoints().toArray();
    int[] compiled = new int[characters.length + 1];
    int count = 0;
    int next = 0;
    while (next < characters.length) {
      int c = characters[next++];
      if (c != escape) {
        compiled[count++] = c == '_' ? ANY_ONE : c == '%' ? ANY_RUN : c;
      } else if (next == characters.length) {
        throw invalid("ESC_AT_THE_END", pattern, "ends in its escape character");
      } else if (characters[next] == '_' || characters[next] == '%' || characters[next] == escape) {
        compiled[count++] = characters[next++];
      } else {
        throw invalid("ESC_IN_THE_MIDDLE", pattern, "escapes a character that needs no escape");
      }
    }
    compiled[count] = END;
    symbols = Arrays.copyOf(compiled, count + 1);
  }

  private static SqlException invalid(String condition, String pattern, String fault) {
    return new SqlException(
        "INVALID_FORMAT." + condition, "the pattern '" + pattern + "' " + fault);
  }

  /** After a mismatch only the latest {@code %} needs to take more, so nothing is exponential. */
  public boolean matches(String text) {
    int symbol = 0;
    int offset = 0;
    int symbolAfterRun = -1;
    int runEnd = 0;
    long steps = 0;
    while (offset < text.length()) {
      TextLimits.checkSteps(++steps, text);
      int c = text.codePointAt(offset);
      if (symbols[symbol] == ANY_RUN) {
        symbolAfterRun = ++symbol;
        runEnd = offset;
      } else if (symbols[symbol] == ANY_ONE || symbols[symbol] == c) {
        symbol++;
        offset += Character.charCount(c);
      } else if (symbolAfterRun >= 0) {
        symbol = symbolAfterRun;
        runEnd += Character.charCount(text.codePointAt(runEnd));
        offset = runEnd;
      } else {
        return false;
      }
    }
    while (symbols[symbol] == ANY_RUN) {
      symbol++;
    }
    return symbols[symbol] == END;
  }
}
