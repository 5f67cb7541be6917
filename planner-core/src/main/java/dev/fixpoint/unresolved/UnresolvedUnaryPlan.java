package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** An unresolved node with one child. */
public abstract class UnresolvedUnaryPlan extends UnresolvedPlan {
  UnresolvedUnaryPlan(LogicalPlan child, Array<? extends Expression> expressions, Span span) {
    super(Array.of(child), expressions, span);
  }

  public final LogicalPlan child() {
    return children().get(0);
  }

  abstract LogicalPlan copy(LogicalPlan child, Slices expressions);

  @Override
  protected final LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return copy(children.get(0), new Slices(expressions));
  }
}
