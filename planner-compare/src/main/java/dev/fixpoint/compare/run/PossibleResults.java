package dev.fixpoint.compare.run;

import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The results that a plan may give: one for each way in which its limits can choose, its ties can
 * fall and its coins can land. They are computed as they are needed, up to a bound.
 */
public final class PossibleResults {
  private static final int MAX_RUNS = 130;
  private static final int MAX_ROWS_OF_ALL_RUNS = 30_000;

  private final LogicalPlan plan;
  private final Deadline deadline;
  private final Choices choices = new Choices();
  private final List<Result> found = new ArrayList<>();
  private int rowsComputed;
  private boolean complete;
  private boolean open;

  public PossibleResults(LogicalPlan plan) {
    this(plan, Deadline.NONE);
  }

  /** Nothing is certain that is not known by the deadline. */
  public PossibleResults(LogicalPlan plan, Deadline deadline) {
    this.plan = plan;
    this.deadline = deadline;
  }

  /** False if the plan has one bag of rows for its result, whatever the data. */
  public static boolean mayBeSeveral(LogicalPlan plan) {
    return !plan.isDeterministic()
        || PlanTables.nodes(plan)
            .exists(
                node ->
                    node instanceof Limit
                        || node.contains(Trait.FOREIGN)
                        || OrderSensitivity.leavesChoice(node));
  }

  /** One of the results; none if the plan fails or cannot be judged. */
  public Option<Result> first() {
    return has(0) ? Option.some(found.get(0)) : Option.none();
  }

  /**
   * Whether it is certain that no result passes a test. It never is for a plan that may fail, since
   * a rewrite may remove the error.
   */
  public boolean noneIs(Predicate<Result> test) {
    for (int i = 0; has(i); i++) {
      if (test.test(found.get(i))) {
        return false;
      }
    }
    return !open;
  }

  /** Whether it is certain that the plan raises no error, however much of it an engine computes. */
  public boolean neverFails() {
    return noneIs(result -> false);
  }

  private boolean has(int index) {
    if (index == found.size() && !complete && !open) {
      World world = new World(choices, () -> choices.among(2), Observer.NONE);
      if (index < MAX_RUNS
          && rowsComputed < MAX_ROWS_OF_ALL_RUNS
          && Runs.staged(plan, world, deadline) instanceof Outcome.Rows rows) {
        rowsComputed += world.rowsComputed();
        found.add(rows.result());
        complete = !choices.advance();
      } else {
        open = true;
      }
    }
    return index < found.size();
  }
}
