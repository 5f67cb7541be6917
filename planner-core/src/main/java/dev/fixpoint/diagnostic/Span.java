package dev.fixpoint.diagnostic;

import java.util.List;

/** A stretch of a source, in UTF-16 offsets from {@code start} up to but without {@code end}. */
public record Span(Source source, int start, int end) {
  /** The span of what has no text, such as a plan that a program built. */
  public static final Span NONE = new Span(new Source("", ""), 0, 0);

  public boolean isKnown() {
    return source != NONE.source;
  }

  /** The line in the text {@linkplain #asWritten as it was written}. */
  public int line() {
    Span written = asWritten();
    return written.source.lineAt(written.start);
  }

  public int column() {
    Span written = asWritten();
    return written.source.columnAt(written.start);
  }

  /**
   * This stretch as a source of its own, with some parts replaced, as when variables are
   * substituted. The edits come in order. Diagnostics in the result point into the original.
   */
  public Source edited(List<Source.Edit> edits) {
    return new Source(source.name(), new Edits(this, edits));
  }

  /** What this span was before any {@linkplain #edited edit}. */
  public Span asWritten() {
    Edits edits = source.edits();
    return edits == null ? this : edits.originalOf(start, end).asWritten();
  }

  public String text() {
    return source.text().substring(start, end);
  }

  public int length() {
    return end - start;
  }

  public boolean contains(int offset) {
    return start <= offset && offset < end;
  }

  /** From the start of this span to the end of a later one. */
  public Span through(Span last) {
    return new Span(source, start, last.end);
  }

  @Override
  public String toString() {
    return source.name() + ":" + line() + ":" + column();
  }
}
