package dev.fixpoint.cli.script;

import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import io.vavr.collection.Array;

/** Prints what becomes of each statement, in one format. */
public interface Printer {
  void query(Job job);

  /** A statement other than a query has succeeded. */
  default void done(Span statement) {}

  void failed(Span statement, Array<Diagnostic> faults);

  /** The last statement is over. */
  default void finish() {}
}
