package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Or;
import dev.fixpoint.type.DataTypes;

/** Conditions that come to a constant wherever a value is not NULL. */
final class Truth {
  static final Literal UNKNOWN = Literal.nullOf(DataTypes.BOOLEAN);

  private Truth() {}

  /** NULL if the value is NULL, and the given result otherwise. */
  static Expression unlessNull(Expression value, boolean result) {
    return result
        ? Or.of(Expressions.isNotNull(value), UNKNOWN)
        : And.of(Expressions.isNull(value), UNKNOWN);
  }
}
