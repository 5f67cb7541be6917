package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/** A relational operator as it was written. It has no columns before analysis. */
public abstract class UnresolvedPlan extends LogicalPlan implements Written {
  private final Span span;

  UnresolvedPlan(Array<LogicalPlan> children, Array<? extends Expression> expressions, Span span) {
    super(TraitSet.of(Trait.UNRESOLVED), children, expressions);
    this.span = span;
  }

  @Override
  public final Span span() {
    return span;
  }

  @Override
  protected final Array<Column> computeOutput() {
    return Array.empty();
  }
}
