package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** An input of a join, and which conditions may be applied to it before the join. */
public enum Side {
  LEFT,
  RIGHT;

  public static final Array<Side> BOTH = Array.of(LEFT, RIGHT);

  public LogicalPlan of(JoinPlan join) {
    return this == LEFT ? join.left() : join.right();
  }

  public Side other() {
    return this == LEFT ? RIGHT : LEFT;
  }

  /** Whether a filter above the join may move here: this side is in the result, never padded. */
  public boolean takesFilter(JoinType type) {
    return this == LEFT ? !type.padsLeft() : type == JoinType.INNER || type == JoinType.RIGHT;
  }

  /** Whether the join's condition may move here: a row without a match is not in the result. */
  public boolean takesCondition(JoinType type) {
    return this == LEFT ? !type.keepsUnmatchedLeft() : !type.padsLeft();
  }

  /** Whether a condition on or above the join needs nothing from the join but this side. */
  public boolean suffices(Expression condition, JoinPlan join) {
    ColumnSet columns = condition.references();
    return !columns.intersects(other().of(join).outputSet())
        && !(join.type() == JoinType.MARK && columns.contains(join.markColumn()));
  }
}
