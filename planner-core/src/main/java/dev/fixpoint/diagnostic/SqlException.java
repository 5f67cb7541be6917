package dev.fixpoint.diagnostic;

import io.vavr.collection.Array;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A statement cannot be parsed, analyzed, optimized or run. Code that does not know the position
 * leaves it out, and a caller that does adds it with {@link #orAt}.
 */
public final class SqlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Array<Diagnostic> diagnostics;

  /**
   * A fault without a position, as a function or a catalog throws it. The class is a name like
   * DIVIDE_BY_ZERO.
   */
  public SqlException(String errorClass, String message) {
    this(errorClass, message, Span.NONE);
  }

  public SqlException(String errorClass, String message, Span span) {
    this(new Diagnostic(errorClass, message, span));
  }

  public SqlException(String errorClass, String message, Throwable cause) {
    this(Array.of(new Diagnostic(errorClass, message, Span.NONE)), cause);
  }

  public SqlException(Diagnostic diagnostic) {
    this(Array.of(diagnostic));
  }

  /** Takes one fault or more, in source order. */
  public SqlException(Array<Diagnostic> diagnostics) {
    this(diagnostics, null);
  }

  /** The fault is in the SQL, not in the Java code that found it, so no stack trace is taken. */
  private SqlException(Array<Diagnostic> diagnostics, @Nullable Throwable cause) {
    super(null, cause, false, false);
    this.diagnostics = diagnostics;
  }

  /** Valid SQL that Fixpoint lacks. */
  public static SqlException unsupported(String feature) {
    return new SqlException("UNSUPPORTED_FEATURE", feature + " is not supported");
  }

  public static SqlException limitExceeded(String message) {
    return new SqlException("LIMIT_EXCEEDED", message);
  }

  /** A bug in Fixpoint or in a rule. */
  public static SqlException internal(String message) {
    return new SqlException("INTERNAL_ERROR", message);
  }

  /** The first fault. */
  public Diagnostic diagnostic() {
    return diagnostics.head();
  }

  /** Every fault, in source order. */
  public Array<Diagnostic> diagnostics() {
    return diagnostics;
  }

  public String errorClass() {
    return diagnostic().errorClass();
  }

  /** Whether the data or the query is at fault, so that {@code try_*} and folding may go on. */
  public boolean isRecoverable() {
    return !errorClass().equals("INTERNAL_ERROR") && !errorClass().equals("CANCELLED");
  }

  /** This failure, placed at a span unless it has a position already. */
  public SqlException orAt(Span span) {
    return new SqlException(diagnostics.map(fault -> fault.orAt(span)), getCause());
  }

  @Override
  public String getMessage() {
    return diagnostics.mkString("\n");
  }

  /** A span holds its whole source, so only the class and the message of each fault travel. */
  private Object writeReplace() {
    return new Serialized(
        diagnostics.map(Diagnostic::errorClass), diagnostics.map(Diagnostic::message), getCause());
  }

  private record Serialized(
      Array<String> errorClasses, Array<String> messages, @Nullable Throwable cause)
      implements Serializable {
    private Object readResolve() {
      return new SqlException(
          errorClasses.zipWith(
              messages, (errorClass, message) -> new Diagnostic(errorClass, message, Span.NONE)),
          cause);
    }
  }
}
