package dev.fixpoint.analysis;

import dev.fixpoint.expr.Column;
import dev.fixpoint.unresolved.Names;
import io.vavr.collection.Array;

/**
 * A column under the name by which a clause can refer to it.
 *
 * @param qualifier the table's alias or full name; empty if the column has none
 */
public record Field(Array<String> qualifier, Column column) {
  /** The qualifier and the name, in backquotes where SQL needs them. */
  public String qualifiedName() {
    return Names.qualified(qualifier.append(column.name()));
  }
}
