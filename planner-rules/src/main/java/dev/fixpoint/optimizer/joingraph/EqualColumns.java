package dev.fixpoint.optimizer.joingraph;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import io.vavr.collection.Array;

/**
 * An equivalence class: columns that inner joins make equal, and that can stand for each other.
 *
 * @param owners the bit of each column's input
 * @param inputs all of those bits
 */
public record EqualColumns(Array<Column> columns, Array<Long> owners, long inputs) {
  /** The first column that belongs to one of these inputs. */
  public Column in(long someInputs) {
    for (int i = 0; i < columns.size(); i++) {
      if ((owners.get(i) & someInputs) != 0) {
        return columns.get(i);
      }
    }
    throw SqlException.internal("no input supplies " + columns.head());
  }
}
