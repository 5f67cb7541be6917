package dev.fixpoint.plan;

import dev.fixpoint.expr.Expression;
import io.vavr.collection.Array;

/** DISTRIBUTE BY: rows that agree in the keys come to the same partition. */
public final class Repartition extends Advice {
  public Repartition(Array<Expression> keys, LogicalPlan child) {
    super(child, keys);
  }

  public Array<Expression> keys() {
    return expressions();
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Repartition(expressions, child);
  }

  @Override
  protected Object details() {
    return detailsOf();
  }
}
