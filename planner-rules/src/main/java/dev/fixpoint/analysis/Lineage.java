package dev.fixpoint.analysis;

import io.vavr.collection.Array;

/** Which table columns a query depends on. Fixpoint alone implements it. */
public interface Lineage {
  /** For each output column, those that its value is computed from, sorted by name. */
  Array<Array<ColumnOrigin>> sources();

  /** All that the query names anywhere, with {@code *} expanded, sorted by name. */
  Array<ColumnOrigin> reads();
}
