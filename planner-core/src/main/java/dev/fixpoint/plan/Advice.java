package dev.fixpoint.plan;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/**
 * Tells a distributed engine how to run or lay out its child. It changes no row, so an engine with
 * one partition runs it as its child.
 */
public abstract sealed class Advice extends UnaryPlan permits Hint, Repartition {
  Advice(LogicalPlan child, Array<Expression> expressions) {
    super(Trait.ADVICE, child, expressions);
  }
}
