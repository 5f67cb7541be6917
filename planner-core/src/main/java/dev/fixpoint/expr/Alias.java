package dev.fixpoint.expr;

import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** Defines a column as the value of an expression. It stands only at the top of an expression. */
public final class Alias extends NamedExpression {
  private final Column column;

  /** The column has the expression's type. For a new column, use {@link ColumnIds#alias}. */
  public Alias(Expression expression, Column column) {
    super(TraitSet.NONE, Array.of(expression));
    this.column = column;
  }

  @Override
  public Column column() {
    return column;
  }

  @Override
  public Expression expression() {
    return children().get(0);
  }

  @Override
  public DataType type() {
    return column.type();
  }

  @Override
  public @Nullable Object evaluate(Environment environment) {
    return expression().evaluate(environment);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new Alias(children.get(0), column);
  }

  @Override
  protected Object details() {
    return new Details(column, column.name());
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(expression()).text(" AS ").expression(column);
  }
}
