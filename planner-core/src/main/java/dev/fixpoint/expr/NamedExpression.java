package dev.fixpoint.expr;

import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;

/** An entry of a select list: a column that is handed on, or an {@link Alias} that defines one. */
public abstract class NamedExpression extends Expression {
  NamedExpression(TraitSet ownTraits, Array<Expression> children) {
    super(ownTraits, children);
  }

  NamedExpression(TraitSet ownTraits, DataType type) {
    super(ownTraits, type);
  }

  /** The column that the nodes above see. */
  public abstract Column column();

  /** What gives the column its value. */
  public abstract Expression expression();

  /** The entry that gives a column the value of an expression; no alias if it is that column. */
  public static NamedExpression of(Expression value, Column column) {
    return value instanceof Column same && same.id() == column.id()
        ? column
        : new Alias(value, column);
  }

  /** The same column with another value. */
  public final NamedExpression withExpression(Expression value) {
    return value == expression() ? this : of(value, column());
  }
}
