package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/**
 * A LIMIT or OFFSET whose number depends on a parameter, in a described or prepared query. It is no
 * {@link Limit}, so rules know nothing of its counts, and move nothing through it.
 */
public final class ParameterizedLimit extends LogicalPlan {
  /** Both are ints that read no column. The count of a bare OFFSET is NULL. */
  public ParameterizedLimit(Expression count, Expression offset, LogicalPlan child) {
    super(Array.of(child), Array.of(count, offset));
  }

  public Expression count() {
    return expressions().get(0);
  }

  public Expression offset() {
    return expressions().get(1);
  }

  @Override
  public String kind() {
    return "Limit";
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new ParameterizedLimit(expressions.get(0), expressions.get(1), children.get(0));
  }

  @Override
  protected Array<Column> computeOutput() {
    return children().get(0).output();
  }

  @Override
  protected void write(NodeWriter out) {
    if (count().isNull()) {
      out.text("ALL");
    } else {
      out.expression(count());
    }
    if (!offset().equals(Literal.of(0))) {
      out.text(" OFFSET ").expression(offset());
    }
  }
}
