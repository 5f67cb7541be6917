package dev.fixpoint.tree.support;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import java.io.Writer;

/**
 * Collects the text that is written for a tree. A short query can have a huge one, so it fails with
 * {@code LIMIT_EXCEEDED} before the text could fill the heap, and obeys a deadline.
 */
public final class BoundedText extends Writer {
  /** Growing, copying and encoding a text takes up to ten bytes for each character. */
  public static final long MOST_CHARACTERS =
      Math.min(1L << 29, Math.max(1L << 24, Runtime.getRuntime().maxMemory() / 24));

  private static final int CHARACTERS_BETWEEN_DEADLINE_CHECKS = 1 << 16;

  private final StringBuilder text = new StringBuilder();
  private final Deadline deadline;
  private long nextCheck = CHARACTERS_BETWEEN_DEADLINE_CHECKS;

  public BoundedText(Deadline deadline) {
    this.deadline = deadline;
  }

  /** Fails if a text of this length is too long to build. */
  public static void requireFits(long length) {
    if (length > MOST_CHARACTERS) {
      throw SqlException.limitExceeded(
          "the text would be longer than " + MOST_CHARACTERS + " characters");
    }
  }

  public BoundedText add(String more) {
    prepareFor(more.length());
    text.append(more);
    return this;
  }

  @Override
  public void write(char[] characters, int offset, int length) {
    prepareFor(length);
    text.append(characters, offset, length);
  }

  private void prepareFor(int more) {
    long length = (long) text.length() + more;
    if (length >= nextCheck) {
      requireFits(length);
      deadline.check();
      nextCheck = length + CHARACTERS_BETWEEN_DEADLINE_CHECKS;
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  @Override
  public String toString() {
    return text.toString();
  }
}
