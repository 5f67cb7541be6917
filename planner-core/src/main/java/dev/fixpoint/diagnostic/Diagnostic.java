package dev.fixpoint.diagnostic;

import io.vavr.collection.Array;

/** One fault: Spark's name for its class, what is wrong, where, and what may have been meant. */
public final class Diagnostic {
  private final String errorClass;
  private final String message;
  private final Span span;
  private final Array<String> suggestions;
  private final Array<Span> viewUses;

  public Diagnostic(String errorClass, String message, Span span) {
    this(errorClass, message, span, Array.empty(), Array.empty());
  }

  private Diagnostic(
      String errorClass,
      String message,
      Span span,
      Array<String> suggestions,
      Array<Span> viewUses) {
    this.errorClass = errorClass;
    this.message = message;
    this.span = span.asWritten();
    this.suggestions = suggestions;
    this.viewUses = viewUses;
  }

  public String errorClass() {
    return errorClass;
  }

  public String message() {
    return message;
  }

  /** Where the fault is. For a fault inside a view, that is in the view's text. */
  public Span span() {
    return span;
  }

  /** Names that may have been meant, best first. */
  public Array<String> suggestions() {
    return suggestions;
  }

  /** For a fault inside a view, where each enclosing view is used, innermost first. */
  public Array<Span> viewUses() {
    return viewUses;
  }

  /** Where the fault shows in the statement itself: its span, or the use of the outermost view. */
  public Span spanInStatement() {
    return viewUses.isEmpty() ? span : viewUses.last();
  }

  public Diagnostic withSuggestions(Array<String> names) {
    return new Diagnostic(errorClass, message, span, names, viewUses);
  }

  public Diagnostic inViewUsedAt(Span use) {
    return new Diagnostic(errorClass, message, span, suggestions, viewUses.append(use.asWritten()));
  }

  /** This fault, placed at a span unless it has a position already. */
  public Diagnostic orAt(Span fallback) {
    return span.isKnown()
        ? this
        : new Diagnostic(errorClass, message, fallback, suggestions, viewUses);
  }

  @Override
  public String toString() {
    return (span.isKnown() ? span + ": " : "") + errorClass + ": " + message;
  }
}
