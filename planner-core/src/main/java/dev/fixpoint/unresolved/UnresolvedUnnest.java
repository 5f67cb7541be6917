package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** {@code UNNEST(arrays) [WITH ORDINALITY]} in FROM. */
public final class UnresolvedUnnest extends UnresolvedPlan {
  private final boolean withOrdinality;

  public UnresolvedUnnest(Array<Expression> arrays, boolean withOrdinality, Span span) {
    super(Array.empty(), arrays, span);
    this.withOrdinality = withOrdinality;
  }

  public boolean isWithOrdinality() {
    return withOrdinality;
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> arrays) {
    return new UnresolvedUnnest(arrays, withOrdinality, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.list(expressions()).text(withOrdinality ? " WITH ORDINALITY" : "");
  }
}
