package dev.fixpoint.testkit.generate;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;

/** What the maker of one plan node draws from: inputs, expressions over them, and fresh columns. */
public final class PlanDraw extends Dice {
  private final Workshop workshop;
  private final Surroundings surroundings;
  private final Deque<Function<PlanDraw, LogicalPlan>> demandedInputs = new ArrayDeque<>();
  private int size;

  /** A draw for a plan of about {@code size} operators above its leaves. */
  PlanDraw(Dice parent, Workshop workshop, Surroundings surroundings, int size) {
    super(parent);
    this.workshop = workshop;
    this.surroundings = surroundings;
    this.size = size;
  }

  /** A plan to be the node's next child. */
  public LogicalPlan input() {
    return input(surroundings);
  }

  /** Draws expressions over the columns of these plans, and of any enclosing query. */
  public ExpressionDraw over(LogicalPlan... inputs) {
    return over(Array.of(inputs).flatMap(LogicalPlan::output));
  }

  /** Hands out the ids of the columns that the node defines. */
  public ColumnIds ids() {
    return workshop.ids();
  }

  ExpressionDraw over(Array<Column> columns) {
    return new ExpressionDraw(this, workshop, surroundings, columns);
  }

  Workshop workshop() {
    return workshop;
  }

  Surroundings surroundings() {
    return surroundings;
  }

  /** The next child, with all the size that is left. */
  LogicalPlan input(Surroundings around) {
    return inputOfSize(size, around);
  }

  /** The next child, which leaves some of the size to its siblings. */
  LogicalPlan firstInput() {
    return inputOfSize(between(0, size), surroundings);
  }

  /** Whether a shape says what the next child must be, so that nothing may come in between. */
  boolean hasDemandedInput() {
    return !demandedInputs.isEmpty();
  }

  /** Builds a node whose first children come from the given makers. */
  LogicalPlan make(
      Function<PlanDraw, LogicalPlan> node, Array<Function<PlanDraw, LogicalPlan>> inputs) {
    PlanDraw draw = new PlanDraw(this, workshop, surroundings, size);
    inputs.forEach(draw.demandedInputs::add);
    return node.apply(draw);
  }

  /** Builds a node over a child that exists already. */
  LogicalPlan wrap(Function<PlanDraw, LogicalPlan> node, LogicalPlan child) {
    return make(node, Array.of(draw -> child));
  }

  LogicalPlan anyPlan() {
    if (size == 0) {
      return LeafNodes.any(this);
    }
    size--;
    return workshop
        .choose(this, workshop.vocabulary().nodes(), NodeForm::weight)
        .make()
        .apply(this);
  }

  Alias alias(Expression value) {
    return ids().alias(value, oneOf("x", "y", "z", "a"));
  }

  private LogicalPlan inputOfSize(int share, Surroundings around) {
    size -= share;
    PlanDraw draw = new PlanDraw(this, workshop, around, share);
    return hasDemandedInput() ? demandedInputs.remove().apply(draw) : draw.anyPlan();
  }
}
