package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** Joins two independent inputs. */
public final class Join extends JoinPlan {
  /** A join of any type but MARK. Without a condition, give the literal TRUE. */
  public Join(JoinType type, LogicalPlan left, LogicalPlan right, Expression condition) {
    this(type, Trees.pair(left, right), Array.of(condition), null);
  }

  Join(
      JoinType type,
      Array<LogicalPlan> sides,
      Array<Expression> expressions,
      @Nullable Column mark) {
    super(Trait.JOIN, type, sides, expressions, mark);
  }

  /** A MARK join, which adds the boolean column {@code mark}; see {@link #markTest}. */
  public static Join mark(
      LogicalPlan left, LogicalPlan right, Expression condition, Expression test, Column mark) {
    return new Join(JoinType.MARK, Trees.pair(left, right), Array.of(condition, test), mark);
  }

  /** A join of the same type, and with the same mark, of other sides on another condition. */
  public Join with(LogicalPlan left, LogicalPlan right, Expression condition) {
    if (left == left() && right == right() && condition == condition()) {
      return this;
    }
    Array<Expression> expressions =
        condition == condition() ? expressions() : expressions().update(0, condition);
    return new Join(type(), Trees.pair(left, right), expressions, markOrNull());
  }

  public Join withSides(LogicalPlan left, LogicalPlan right) {
    return with(left, right, condition());
  }

  public Join withCondition(Expression condition) {
    return with(left(), right(), condition);
  }

  /** This join as another type than MARK. */
  public Join withType(JoinType type) {
    return type == type() ? this : new Join(type, left(), right(), condition());
  }

  @Override
  JoinPlan copy(Array<LogicalPlan> sides, Array<Expression> expressions, @Nullable Column mark) {
    return new Join(type(), sides, expressions, mark);
  }
}
