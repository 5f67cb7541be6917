package dev.fixpoint.diagnostic;

import java.util.List;

/** Maps the offsets of an edited text back to the stretch that it was made from. */
final class Edits {
  private final Span original;
  private final List<Source.Edit> edits;

  /** Where each edit's replacement starts in the edited text. */
  private final int[] starts;

  private final String text;

  Edits(Span original, List<Source.Edit> edits) {
    this.original = original;
    this.edits = List.copyOf(edits);
    this.starts = new int[edits.size()];
    StringBuilder edited = new StringBuilder();
    int copied = original.start();
    for (int i = 0; i < starts.length; i++) {
      Source.Edit edit = edits.get(i);
      starts[i] = edited.append(original.source().text(), copied, edit.start()).length();
      edited.append(edit.replacement());
      copied = edit.end();
    }
    this.text = edited.append(original.source().text(), copied, original.end()).toString();
  }

  String text() {
    return text;
  }

  /** The stretch of the original behind a span. A part of a replacement maps to all it replaced. */
  Span originalOf(int start, int end) {
    int first = originalOfCharacter(start).start();
    return new Span(
        original.source(), first, end > start ? originalOfCharacter(end - 1).end() : first);
  }

  private Span originalOfCharacter(int offset) {
    int last = lastEditFrom(offset);
    int at = original.start() + offset;
    if (last >= 0) {
      Source.Edit edit = edits.get(last);
      int pastReplacement = offset - starts[last] - edit.replacement().length();
      if (pastReplacement < 0) {
        return new Span(original.source(), edit.start(), edit.end());
      }
      at = edit.end() + pastReplacement;
    }
    return new Span(original.source(), at, at + 1);
  }

  /** The last edit that starts at or before an offset, or -1. Deletions can share a start. */
  private int lastEditFrom(int offset) {
    int low = 0;
    int high = starts.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (starts[middle] <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
