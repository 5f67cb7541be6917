package dev.fixpoint.interop.substrait;

import dev.fixpoint.expr.Column;
import dev.fixpoint.interop.substrait.message.Types;
import dev.fixpoint.interop.substrait.message.Value;
import org.jspecify.annotations.Nullable;

/** The row that an expression is evaluated for, inside the rows of the queries around it. */
record Scope(Layout row, @Nullable Scope outer) {
  Value valueOf(Column column) {
    if (!Types.has(column.type())) {
      throw Types.lacking("the type " + column.type() + " of column `" + column.name() + "`");
    }
    int stepsOut = 0;
    for (Scope scope = this; scope != null; scope = scope.outer) {
      int position = scope.row.positionOf(column);
      if (position >= 0) {
        return scope.row.rows().field(position, stepsOut);
      }
      stepsOut++;
    }
    throw Types.lacking("a correlated CTE that must be computed only once");
  }
}
