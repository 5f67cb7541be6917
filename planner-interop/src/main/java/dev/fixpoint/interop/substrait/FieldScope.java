package dev.fixpoint.interop.substrait;

import dev.fixpoint.expr.Column;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.interop.substrait.message.Value;
import org.jspecify.annotations.Nullable;

/** The row that an expression is evaluated for, inside the rows of the queries around it. */
record FieldScope(Layout row, @Nullable FieldScope outer) {
  Value valueOf(Column column) {
    if (!TypeMessages.has(column.type())) {
      throw TypeMessages.lacking(
          "the type " + column.type() + " of column `" + column.name() + "`");
    }
    int stepsOut = 0;
    for (FieldScope scope = this; scope != null; scope = scope.outer) {
      int position = scope.row.positionOf(column);
      if (position >= 0) {
        return scope.row.rows().field(position, stepsOut);
      }
      stepsOut++;
    }
    throw TypeMessages.lacking("a correlated CTE that must be computed only once");
  }
}
