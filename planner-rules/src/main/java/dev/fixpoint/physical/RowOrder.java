package dev.fixpoint.physical;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.support.Orderings;
import io.vavr.collection.Array;
import java.util.ArrayDeque;
import java.util.Deque;

/** The order that a plan promises for its rows, so that an engine can leave out a sort. */
public final class RowOrder {
  private RowOrder() {}

  /**
   * The keys by which the rows are sorted, in terms of the plan's output. They end before the first
   * that the output does not hold, and are none if no order is promised.
   */
  public static Array<SortOrder> of(LogicalPlan plan) {
    Deque<Project> projections = new ArrayDeque<>();
    LogicalPlan node = plan;
    while (Orderings.handsOnOrder(node) && !(node instanceof Advice)) {
      if (node instanceof Project project) {
        projections.push(project);
      }
      node = node.children().last();
    }
    Array<SortOrder> keys =
        node instanceof Sort sort && sort.isGlobal()
            ? sort.keys().takeWhile(Expression::isDeterministic)
            : Array.empty();
    for (Project project : projections) {
      keys =
          keys.map(key -> above(project, key))
              .takeWhile(key -> key.references().isSubsetOf(project.outputSet()));
    }
    return keys;
  }

  /** Whether the plan's rows are already sorted by these keys. */
  public static boolean satisfies(LogicalPlan plan, Array<SortOrder> required) {
    return of(plan).startsWith(required);
  }

  private static SortOrder above(Project project, SortOrder order) {
    return order.withKey(
        order
            .key()
            .transformDown(
                value ->
                    project
                        .items()
                        .find(item -> item.expression().equals(value))
                        .<Expression>map(NamedExpression::column)
                        .getOrElse(value)));
  }
}
