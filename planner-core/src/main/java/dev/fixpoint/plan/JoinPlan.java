package dev.fixpoint.plan;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link Join} and {@link LateralJoin} share. Two rows match if the condition is true. */
public abstract class JoinPlan extends LogicalPlan {
  private final JoinType type;
  private final LogicalPlan left;
  private final LogicalPlan right;
  private final Expression condition;
  private final @Nullable Column mark;

  /** The expressions are the condition and, for a mark join, the mark test. */
  JoinPlan(
      Trait kind,
      JoinType type,
      Array<LogicalPlan> sides,
      Array<Expression> expressions,
      @Nullable Column mark) {
    super(traitsOf(type, expressions.get(0)).with(kind), sides, expressions);
    if ((type == JoinType.MARK) != (mark != null)) {
      throw new IllegalArgumentException("a mark join, and no other, has a mark column");
    }
    this.type = type;
    this.left = sides.get(0);
    this.right = sides.get(1);
    this.condition = expressions.get(0);
    this.mark = mark;
  }

  private static TraitSet traitsOf(JoinType type, Expression condition) {
    return switch (type) {
      case INNER -> condition.isTrue() ? TraitSet.of(Trait.CROSS_JOIN) : TraitSet.NONE;
      case LEFT, RIGHT, FULL -> TraitSet.of(Trait.OUTER_JOIN);
      case SINGLE -> TraitSet.of(Trait.CAN_FAIL);
      case SEMI, ANTI, MARK -> TraitSet.NONE;
    };
  }

  public final JoinType type() {
    return type;
  }

  public final LogicalPlan left() {
    return left;
  }

  public final LogicalPlan right() {
    return right;
  }

  /** The literal TRUE for a join without a condition. */
  public final Expression condition() {
    return condition;
  }

  public final boolean hasCondition() {
    return !condition().isTrue();
  }

  public final Array<Expression> conjuncts() {
    return And.conjuncts(condition());
  }

  /** The column that a mark join adds. */
  public final Column markColumn() {
    return requireNonNull(mark, "not a mark join");
  }

  /** What a mark join asks of each match: the comparison of an IN, or TRUE for an EXISTS. */
  public final Expression markTest() {
    return expressions().get(1);
  }

  abstract JoinPlan copy(
      Array<LogicalPlan> sides, Array<Expression> expressions, @Nullable Column newMark);

  final @Nullable Column markOrNull() {
    return mark;
  }

  @Override
  public final Array<Column> declaredColumns() {
    return mark == null ? Array.empty() : Array.of(mark);
  }

  @Override
  public final LogicalPlan withDeclaredColumns(Array<Column> columns) {
    return copy(children(), expressions(), columns.getOrNull());
  }

  @Override
  protected final LogicalPlan copy(Array<LogicalPlan> sides, Array<Expression> expressions) {
    return copy(sides, expressions, mark);
  }

  /** Goes around the joins below, whose own outputs would take space quadratic in their number. */
  @Override
  protected final Array<Column> computeOutput() {
    List<Column> columns = new ArrayList<>();
    addOutput(this, columns);
    return Array.ofAll(columns);
  }

  private static void addOutput(LogicalPlan plan, List<Column> columns) {
    if (plan instanceof JoinPlan join) {
      addOutput(join.left(), columns);
      if (join.type.outputsRight()) {
        addOutput(join.right(), columns);
      } else if (join.mark != null) {
        columns.add(join.mark);
      }
    } else {
      Trees.addAll(plan.output(), columns);
    }
  }

  @Override
  final ColumnSet computeOutputSet() {
    ColumnSet ofLeft = left.outputSet();
    return type.outputsRight()
        ? ofLeft.union(right.outputSet())
        : mark == null ? ofLeft : ofLeft.with(mark);
  }

  @Override
  protected final void write(NodeWriter out) {
    out.text(type.name());
    if (hasCondition()) {
      out.text(" ").expression(condition());
    }
    if (mark != null) {
      out.text(" [").expression(markTest()).text(" AS ").expression(mark).text("]");
    }
  }

  @Override
  protected final Object details() {
    return detailsOf(type.ordinal());
  }
}
