package dev.fixpoint.value.text;

import dev.fixpoint.diagnostic.SqlException;

/**
 * Bounds on the memory and the time that one call of a string function may take. They stand in for
 * running out of either, so a function counts as total if only a huge input can reach them.
 */
public final class TextLimits {
  private static final int LONGEST_RESULT = 1 << 25;
  private static final long STEPS_FOR_ANY_TEXT = 2_000_000;
  private static final long MOST_STEPS = 20_000_000;

  /** Pairs of characters are compared far faster than a pattern takes its steps. */
  private static final long MOST_PAIRS = 1_000_000_000;

  private TextLimits() {}

  /** Fails with LIMIT_EXCEEDED if a result of this length is too long to build. */
  public static void checkLength(long length) {
    if (length > LONGEST_RESULT) {
      throw SqlException.limitExceeded(
          "the result would be longer than " + LONGEST_RESULT + " characters");
    }
  }

  /** For matching a pattern; steps in proportion to the text are always allowed. */
  static void checkSteps(long steps, String text) {
    long length = text.length();
    if (steps > STEPS_FOR_ANY_TEXT
        && steps > Math.min(4 * length * length, MOST_STEPS + 4 * length)) {
      throw SqlException.limitExceeded("the pattern backtracks too much");
    }
  }

  /** For work that may compare each character of one string with each of another. */
  static void checkPairs(String left, String right) {
    if ((long) left.length() * right.length() > MOST_PAIRS) {
      throw SqlException.limitExceeded("the two strings are too long to be compared");
    }
  }
}
