package dev.fixpoint.testkit.generate;

import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A pattern of nodes that every generated plan is to contain.
 *
 * <pre>Shape.of(Filter.class).over(Shape.join(JoinType.LEFT, JoinType.FULL))</pre>
 */
public final class Shape {
  private static final int MAX_ATTEMPTS = 2_000;

  private final Function<PlanDraw, LogicalPlan> node;
  private final Array<Shape> children;
  private final Predicate<LogicalPlan> condition;

  private Shape(
      Function<PlanDraw, LogicalPlan> node,
      Array<Shape> children,
      Predicate<LogicalPlan> condition) {
    this.node = node;
    this.children = children;
    this.condition = condition;
  }

  /** Any plan. */
  public static Shape any() {
    return madeBy(PlanDraw::anyPlan);
  }

  /** A node of a built-in class, or of one that was added to the generator. */
  public static Shape of(Class<? extends LogicalPlan> kind) {
    return madeBy(
        draw -> {
          Array<NodeForm> forms = draw.workshop().vocabulary().nodesOf(kind);
          if (forms.isEmpty()) {
            throw new IllegalArgumentException(
                "no generator makes a "
                    + kind.getSimpleName()
                    + " by itself; add one with PlanGenerator.withNode");
          }
          return draw.weighted(forms, form -> Math.max(1, form.weight())).make().apply(draw);
        });
  }

  /** A join of one of these types. */
  public static Shape join(JoinType type, JoinType... others) {
    return madeBy(draw -> JoinNodes.join(draw, draw.pick(Array.of(others).prepend(type))));
  }

  /** Whatever a function builds. */
  public static Shape madeBy(Function<PlanDraw, LogicalPlan> maker) {
    return new Shape(maker, Array.empty(), plan -> true);
  }

  /**
   * This shape with its first children of the given shapes. A later input of a set operation stands
   * under a Project where its types differ from the first's.
   */
  public Shape over(Shape... inputs) {
    return new Shape(node, Array.of(inputs), condition);
  }

  /** Those plans of this shape that pass a test, which about one in a hundred or more must. */
  public Shape where(Predicate<? super LogicalPlan> test) {
    return new Shape(node, children, condition.and(test));
  }

  LogicalPlan make(PlanDraw draw) {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      LogicalPlan plan = draw.make(node, children.map(child -> child::make));
      if (condition.test(plan)) {
        return plan;
      }
    }
    throw new IllegalArgumentException(
        "none of "
            + MAX_ATTEMPTS
            + " plans passed the shape's test; build such plans with Shape.madeBy");
  }
}
