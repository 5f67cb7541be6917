package dev.fixpoint.diagnostic;

/** A stretch of a source, in UTF-16 offsets from {@code start} up to but without {@code end}. */
public record Span(Source source, int start, int end) {
  /** The span of what has no text, such as a plan that a program built. */
  public static final Span NONE = new Span(new Source("", ""), 0, 0);

  public boolean isKnown() {
    return source != NONE.source;
  }

  public int line() {
    return source.lineAt(start);
  }

  public int column() {
    return source.columnAt(start);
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
