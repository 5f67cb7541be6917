package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;

/** An expression as it was written. */
public abstract class UnresolvedExpression extends Expression implements Written {
  private final Span span;

  UnresolvedExpression(Array<Expression> children, Span span) {
    super(TraitSet.of(Trait.UNRESOLVED), children);
    this.span = span;
  }

  @Override
  public final Span span() {
    return span;
  }

  /** The error type, since no type is known before analysis. */
  @Override
  public final DataType type() {
    return DataTypes.ERROR;
  }
}
