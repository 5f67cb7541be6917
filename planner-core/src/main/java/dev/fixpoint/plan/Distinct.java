package dev.fixpoint.plan;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** Keeps one of each set of equal rows, where NULL equals NULL. */
public final class Distinct extends UnaryPlan {
  public Distinct(LogicalPlan child) {
    super(Trait.DISTINCT, child, Array.empty());
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Distinct(child);
  }

  @Override
  protected void write(NodeWriter out) {}

  @Override
  protected Object details() {
    return detailsOf();
  }
}
