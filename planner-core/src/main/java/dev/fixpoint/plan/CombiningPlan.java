package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Combines inputs whose columns agree in number and types, by position, into columns of its own.
 */
public abstract class CombiningPlan extends LogicalPlan {
  private final Array<Column> columns;

  CombiningPlan(TraitSet ownTraits, Array<LogicalPlan> inputs, Array<Column> columns) {
    super(ownTraits, inputs, Array.empty());
    this.columns = columns;
  }

  /** A node like this one over other inputs, with other columns. */
  public abstract CombiningPlan with(Array<LogicalPlan> inputs, Array<Column> newColumns);

  @Override
  public final Array<Column> declaredColumns() {
    return columns;
  }

  @Override
  public final LogicalPlan withDeclaredColumns(Array<Column> replacements) {
    return with(children(), replacements);
  }

  @Override
  protected final LogicalPlan copy(Array<LogicalPlan> inputs, Array<Expression> expressions) {
    return with(inputs, columns);
  }

  @Override
  protected final Array<Column> computeOutput() {
    return columns;
  }
}
