package dev.fixpoint.cli.script;

import dev.fixpoint.catalog.CatalogChange;
import dev.fixpoint.display.Style;

/** What a command prints for each query, in any format but JSON. */
public interface TextReport {
  /** Whole lines. May fail with a {@code SqlException}, which fails the statement. */
  String text(Job job, Style style);

  /** Whether it reports on writes as on queries. */
  default boolean coversWrites() {
    return false;
  }

  /** Hears what a command has done to a table. */
  default void changed(ScriptStatement statement, CatalogChange change) {}

  /** Hears of a statement that failed, of which the printer shows the faults. */
  default void failed(ScriptStatement statement) {}

  /** What is printed after the last statement. */
  default String ending() {
    return "";
  }
}
