package dev.fixpoint.compare.run;

import dev.fixpoint.compare.rows.RowDeriver;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** The ways to run a plan. In each, nondeterministic calls give what a given coin shows. */
public final class Runs {
  private static final Interpreter INTERPRETER =
      Interpreter.create().withQueryStart(RowDeriver.QUERY_START);

  private Runs() {}

  /** As the interpreter does: only the rows that are asked for are computed. */
  public static Outcome lazily(LogicalPlan plan, IntSupplier coin) {
    return outcomeOf(
        () -> {
          LogicalPlan tossing =
              plan.isDeterministic()
                  ? plan
                  : plan.transformUpWithSubqueries(node -> Chance.withCoins(node, coin));
          return new Outcome.Rows(
              Result.ordered(INTERPRETER.run(tossing).map(Row::new).toJavaList()), false);
        });
  }

  /**
   * Node by node, each on all of its input. A limit takes the last rows that it may, which shows
   * what relies on an order that was never promised.
   */
  public static Outcome contrarily(LogicalPlan plan, IntSupplier coin, Observer observer) {
    return staged(plan, new World(null, coin, observer), Deadline.NONE);
  }

  static Outcome staged(LogicalPlan plan, World world, Deadline deadline) {
    return outcomeOf(
        () -> {
          Stage root = Stage.of(plan, world);
          INTERPRETER.withDeadline(deadline).run(root);
          return new Outcome.Rows(root.lastResult(), !world.hadChoice());
        });
  }

  private static Outcome outcomeOf(Supplier<Outcome> run) {
    try {
      return run.get();
    } catch (Undecidable e) {
      return new Outcome.Unknown();
    } catch (RuntimeException e) {
      return new Outcome.Failed(e);
    }
  }
}
