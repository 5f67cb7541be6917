package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.NamedExpression;
import io.vavr.collection.Array;

/**
 * What the nodes above want of a plan.
 *
 * @param columns those that are read; it may also hold columns that the plan does not have
 * @param isOrdered whether the order of the rows matters
 * @param rejected columns whose NULL makes a condition above drop the row, so that a filter need
 *     not say so again
 */
record Demand(ColumnSet columns, boolean isOrdered, ColumnSet rejected) {
  static Demand of(ColumnSet columns) {
    return new Demand(columns, false, ColumnSet.EMPTY);
  }

  Demand ordered(boolean ordered) {
    return new Demand(columns, ordered, rejected);
  }

  Demand plus(ColumnSet more) {
    return new Demand(columns.union(more), isOrdered, rejected);
  }

  Demand rejecting(ColumnSet nulls) {
    return new Demand(columns, isOrdered, nulls);
  }

  /** The rejected columns, as they are called below entries that hand them on. */
  ColumnSet passedThrough(Array<? extends NamedExpression> entries) {
    ColumnSet.Builder below = ColumnSet.builder();
    for (NamedExpression entry : entries) {
      if (rejected.contains(entry.column()) && entry.expression() instanceof Column source) {
        below.add(source);
      }
    }
    return below.build();
  }

  <T extends NamedExpression> Array<T> among(Array<T> entries) {
    return entries.filter(entry -> columns.contains(entry.column()));
  }
}
