package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * A dependent join: the right side is computed for each left row, and may read its columns. It is
 * of any type but RIGHT and FULL. The optimizer leaves none.
 */
public final class LateralJoin extends JoinPlan {
  public LateralJoin(JoinType type, LogicalPlan left, LogicalPlan right, Expression condition) {
    this(type, Array.of(left, right), Array.of(condition), null);
  }

  private LateralJoin(
      JoinType type,
      Array<LogicalPlan> sides,
      Array<Expression> expressions,
      @Nullable Column mark) {
    super(Trait.LATERAL_JOIN, type, sides, expressions, mark);
  }

  public static LateralJoin mark(
      LogicalPlan left, LogicalPlan right, Expression condition, Expression test, Column mark) {
    return new LateralJoin(JoinType.MARK, Array.of(left, right), Array.of(condition, test), mark);
  }

  /** The left columns that the right side reads. */
  public ColumnSet correlation() {
    return right().outerReferences().intersect(left().outputSet());
  }

  /** The plain join of this type with another right side, which does not read the left. */
  public Join asJoin(LogicalPlan independentRight, Expression condition) {
    return new Join(
        type(),
        Array.of(left(), independentRight),
        expressions().update(0, condition),
        markOrNull());
  }

  @Override
  JoinPlan copy(Array<LogicalPlan> sides, Array<Expression> expressions, @Nullable Column mark) {
    return new LateralJoin(type(), sides, expressions, mark);
  }

  @Override
  ColumnSet computeOuterReferences() {
    return super.computeOuterReferences().minus(left().outputSet());
  }
}
