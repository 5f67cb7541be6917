package dev.fixpoint.plan;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** Keeps the rows for which a condition is true, in their order. */
public final class Filter extends UnaryPlan {
  public Filter(Expression condition, LogicalPlan child) {
    super(Trait.FILTER, child, Array.of(condition));
  }

  /** A filter on all the conditions; the child itself if there are none. */
  public static LogicalPlan of(Iterable<? extends Expression> conditions, LogicalPlan child) {
    Expression condition = And.of(conditions);
    return condition.isTrue() ? child : new Filter(condition, child);
  }

  public Expression condition() {
    return expressions().get(0);
  }

  public Array<Expression> conjuncts() {
    return And.conjuncts(condition());
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Filter(expressions.get(0), child);
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(condition());
  }

  @Override
  protected Object details() {
    return detailsOf();
  }
}
