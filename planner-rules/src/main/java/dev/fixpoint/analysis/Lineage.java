package dev.fixpoint.analysis;

import dev.fixpoint.catalog.Table;
import io.vavr.collection.Array;

/** Which tables and table columns a statement depends on. Fixpoint alone implements it. */
public interface Lineage {
  /** One for a query, and one for each target of a write. */
  Array<Dataflow> dataflows();

  /** For each column of the dataflows, those that its value is computed from, sorted by name. */
  default Array<Array<ColumnOrigin>> sources() {
    return dataflows().flatMap(Dataflow::columns).map(ColumnLineage::sources);
  }

  /** All that the statement names anywhere, with {@code *} expanded, sorted by name. */
  Array<ColumnOrigin> reads();

  /**
   * The tables whose rows are read, even if none of their columns is, sorted by name. The target of
   * an UPDATE, DELETE or MERGE is among them.
   */
  Array<Table> tables();
}
