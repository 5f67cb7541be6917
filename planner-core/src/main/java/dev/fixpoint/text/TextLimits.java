package dev.fixpoint.text;

import dev.fixpoint.diagnostic.SqlException;

/** Bounds on the memory and the time that one call of a string function may take. */
public final class TextLimits {
  private static final int LONGEST_RESULT = 1 << 25;
  private static final long MOST_STEPS = 100_000_000;

  private TextLimits() {}

  /** Fails with LIMIT_EXCEEDED if a result of this length is too long to build. */
  public static void checkLength(long length) {
    if (length > LONGEST_RESULT) {
      throw SqlException.limitExceeded(
          "the result would be longer than " + LONGEST_RESULT + " characters");
    }
  }

  static void checkSteps(long steps, String work) {
    if (steps > MOST_STEPS) {
      throw SqlException.limitExceeded(work + " takes more than " + MOST_STEPS + " steps");
    }
  }
}
