package dev.fixpoint.cli.script;

import dev.fixpoint.catalog.CatalogChange;
import dev.fixpoint.diagnostic.Diagnostic;
import io.vavr.collection.Array;

/** Prints what becomes of each statement, in one format. */
public interface Printer {
  void query(Job job);

  /** Whether {@link #query} also gets the writes, CREATE VIEW among them. */
  default boolean showsWrites() {
    return false;
  }

  /** A command has changed a table. */
  default void changed(ScriptStatement statement, CatalogChange change) {}

  /** A statement other than a query has succeeded. */
  default void done(ScriptStatement statement) {}

  void failed(ScriptStatement statement, Array<Diagnostic> faults);

  /** The last statement is over. */
  default void finish() {}
}
