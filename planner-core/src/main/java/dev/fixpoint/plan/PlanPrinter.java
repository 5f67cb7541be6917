package dev.fixpoint.plan;

import dev.fixpoint.display.DisplayText;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.tree.support.BoundedText;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.function.Function;

/** Draws a plan as a tree, with each node's subqueries before its children. */
public final class PlanPrinter {
  /**
   * Below this depth the indentation starts afresh, so that the text grows in step with the plan.
   */
  private static final int MAX_INDENTED_LEVELS = 100;

  private final BoundedText text;

  private final Function<LogicalPlan, String> notes;

  private PlanPrinter(Function<LogicalPlan, String> notes, Deadline deadline) {
    this.notes = notes;
    this.text = new BoundedText(deadline);
  }

  static String print(LogicalPlan plan, Deadline deadline) {
    return print(plan, node -> "", deadline);
  }

  /** Like {@link LogicalPlan#explain(Deadline)}, with a note at the end of each node's line. */
  public static String print(
      LogicalPlan plan, Function<LogicalPlan, String> notes, Deadline deadline) {
    return DeepStack.callFor(
        plan.height(), () -> new PlanPrinter(notes, deadline).node(plan, "", 0).text.toString());
  }

  private PlanPrinter node(LogicalPlan plan, String indent, int depth) {
    text.add(DisplayText.onOneLine(plan.label())).add(notes.apply(plan)).add("\n");
    Array<LogicalPlan> subqueries = plan.subqueries();
    Array<LogicalPlan> below = subqueries.appendAll(plan.children());
    boolean restarts = depth > 0 && depth % MAX_INDENTED_LEVELS == 0;
    String margin = restarts ? "(depth " + depth + ") " : indent;
    for (int i = 0; i < below.size(); i++) {
      boolean last = i == below.size() - 1;
      text.add(margin).add(last ? "└─ " : "├─ ").add(i < subqueries.size() ? "subquery: " : "");
      node(below.get(i), margin + (last ? "   " : "│  "), depth + 1);
    }
    return this;
  }
}
