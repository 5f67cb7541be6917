package dev.fixpoint.diagnostic;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A text that SQL was read from: a file, a view's definition, or one query. */
public final class Source {
  /** The replacement of the characters from {@code start} up to but without {@code end}. */
  public record Edit(int start, int end, String replacement) {}

  private final String name;
  private final String text;
  private final @Nullable Edits edits;
  private volatile int @Nullable [] lineStarts;
  private volatile int @Nullable [] pairEnds;

  /** The name is what diagnostics print before the line and column. */
  public Source(String name, String text) {
    this.name = name;
    this.text = text;
    this.edits = null;
  }

  Source(String name, Edits edits) {
    this.name = name;
    this.text = edits.text();
    this.edits = edits;
  }

  /** How this text was made from another, if it was. */
  @Nullable Edits edits() {
    return edits;
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** The 1-based line of a UTF-16 offset. */
  public int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts(), offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The 1-based column of a UTF-16 offset, in code points. */
  public int columnAt(int offset) {
    int lineStart = lineStarts()[lineAt(offset) - 1];
    return offset - lineStart - (pairsBefore(offset) - pairsBefore(lineStart)) + 1;
  }

  /**
   * The UTF-16 offset of a 1-based line and a 1-based column in code points: an editor's cursor as
   * an analysis takes it.
   */
  public int offsetOf(int line, int column) {
    return text.offsetByCodePoints(lineStarts()[line - 1], column - 1);
  }

  /** Counting surrogate pairs anew would make many faults on one long line quadratic. */
  private int pairsBefore(int offset) {
    int[] ends = pairEnds;
    if (ends == null) {
      ends =
          IntStream.range(1, text.length())
              .filter(i -> Character.isSurrogatePair(text.charAt(i - 1), text.charAt(i)))
              .toArray();
      pairEnds = ends;
    }
    int found = Arrays.binarySearch(ends, offset);
    return found >= 0 ? found : -found - 1;
  }

  private int[] lineStarts() {
    int[] starts = lineStarts;
    if (starts == null) {
      starts = findLineStarts();
      lineStarts = starts;
    }
    return starts;
  }

  private int[] findLineStarts() {
    int[] starts = new int[16];
    int count = 1;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
        if (count == starts.length) {
          starts = Arrays.copyOf(starts, 2 * count);
        }
        starts[count++] = i + 1;
      }
    }
    return Arrays.copyOf(starts, count);
  }

  @Override
  public String toString() {
    return name;
  }
}
