package dev.fixpoint.interop.substrait;

import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.expr.Column;
import dev.fixpoint.interop.substrait.message.TypedRel;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;

/** Rows, and the column of the plan that each of their fields holds. */
final class Layout {
  private static final Column UNNAMED = new Column(-1, "", INT);

  private final TypedRel rows;
  private final Array<Column> columns;
  private final Map<Integer, Integer> positions = new HashMap<>();

  /** There may be more fields than columns. */
  Layout(TypedRel rows, Array<Column> columns) {
    this.rows = rows;
    this.columns = columns.padTo(rows.width(), UNNAMED);
    columns.forEachWithIndex((column, position) -> positions.put(column.id(), position));
  }

  TypedRel rows() {
    return rows;
  }

  Array<Column> columns() {
    return columns;
  }

  /** The position of a column, or -1. */
  int positionOf(Column column) {
    return positions.getOrDefault(column.id(), -1);
  }

  /** Other rows with the same fields. */
  Layout with(TypedRel others) {
    return new Layout(others, columns);
  }

  /** Just these columns, in this order. */
  Layout select(Array<Column> wanted) {
    return new Layout(rows.project(wanted.map(new FieldScope(this, null)::valueOf)), wanted);
  }
}
