package dev.fixpoint.expr;

import dev.fixpoint.type.DataType;

/** Hands out the ids of one plan's columns and CTEs, counting up. It belongs to one thread. */
public final class ColumnIds {
  private int next;

  public ColumnIds(int first) {
    this.next = first;
  }

  public int nextId() {
    return next++;
  }

  /** The id that the next column will get. */
  public int peek() {
    return next;
  }

  public Column fresh(String name, DataType type) {
    return new Column(nextId(), name, type);
  }

  /** A new column with another's name and type. */
  public Column freshLike(Column column) {
    return fresh(column.name(), column.type());
  }

  /** Defines a new column as the value of an expression. */
  public Alias alias(Expression expression, String name) {
    return new Alias(expression, fresh(name, expression.type()));
  }
}
