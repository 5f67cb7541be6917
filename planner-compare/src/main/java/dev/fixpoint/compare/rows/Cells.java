package dev.fixpoint.compare.rows;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.support.WorkBudget;
import dev.fixpoint.type.DataType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unknowns of a derivation, with their present values. A cell is a Column, so conditions on
 * cells are ordinary expressions. Cells that must be equal are merged, and share one value.
 */
final class Cells extends Environment {
  private static final long MOST_WORK = 50_000_000;

  private static final class Cell {
    final DataType declared;
    boolean nullable;
    int parent;
    @Nullable Object value;

    Cell(DataType declared, boolean nullable, int parent, @Nullable Object value) {
      this.declared = declared;
      this.nullable = nullable;
      this.parent = parent;
      this.value = TypeValues.stored(value, declared);
    }
  }

  private final List<Cell> cells = new ArrayList<>();

  Cells() {
    super(WorkBudget.of(MOST_WORK));
  }

  Column add(DataType declared, boolean nullable, @Nullable Object value) {
    cells.add(new Cell(declared, nullable, cells.size(), value));
    return new Column(cells.size() - 1, "cell", declared.inQueries());
  }

  boolean isNullable(Column cell) {
    return root(cell.id()).nullable;
  }

  void set(Column cell, @Nullable Object value) {
    Cell root = root(cell.id());
    root.value = TypeValues.stored(value, root.declared);
  }

  /** The second cell takes the value of the first, from now on. */
  void merge(Column first, Column second) {
    Cell kept = root(first.id());
    Cell other = root(second.id());
    kept.nullable &= other.nullable;
    kept.value = kept.value == null ? other.value : kept.value;
    other.parent = kept.parent;
  }

  /** The value of an expression; null also where it fails. */
  @Nullable Object evaluate(Expression expression) {
    try {
      return expression.evaluate(this);
    } catch (SqlException failed) {
      return null;
    }
  }

  @Override
  public @Nullable Object valueOf(Column cell) {
    return root(cell.id()).value;
  }

  @Override
  public Instant queryStart() {
    return RowDeriver.QUERY_START;
  }

  private Cell root(int id) {
    int position = id;
    while (cells.get(position).parent != position) {
      position = cells.get(position).parent;
    }
    cells.get(id).parent = position;
    return cells.get(position);
  }
}
