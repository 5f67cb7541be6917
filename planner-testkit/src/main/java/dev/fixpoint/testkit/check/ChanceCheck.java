package dev.fixpoint.testkit.check;

import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.run.Observer;
import dev.fixpoint.compare.run.Outcome;
import dev.fixpoint.compare.run.Runs;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * Checks that each nondeterministic call that a rewrite keeps is written once, and meets as many
 * rows as it did, in order if it did. With a seed, its values depend on all of that.
 */
final class ChanceCheck implements Observer {
  private final Call call;
  private int rows;
  private boolean inOrder;
  private boolean guarded;

  private ChanceCheck(Call call) {
    this.call = call;
  }

  /**
   * A call is recognised as the same object, which rules leave it unless they change its arguments.
   */
  static Option<Fault> fault(LogicalPlan before, LogicalPlan after) {
    Array<Call> old = callsIn(before);
    Array<Call> kept = callsIn(after);
    for (Call call : old.filter(each -> old.count(other -> other == each) == 1)) {
      int copies = kept.count(other -> other == call);
      if (copies > 1) {
        return Option.some(
            new Fault(
                Check.CHANCE,
                "duplicates a nondeterministic call",
                "One " + call + " became " + copies + "."));
      }
      // A limit may spare a call the rows that nothing will read.
      if (copies == 1 && !before.contains(Trait.LIMIT) && !after.contains(Trait.LIMIT)) {
        Option<ChanceCheck> first = rowsMet(call, before);
        Option<ChanceCheck> second = rowsMet(call, after);
        if (first.isDefined() && second.isDefined() && !first.get().allows(second.get())) {
          return Option.some(
              new Fault(
                  Check.CHANCE,
                  "moves a nondeterministic call to other rows",
                  "%s met %s before, and meets %s after."
                      .formatted(call, first.get(), second.get())));
        }
      }
    }
    return Option.none();
  }

  @Override
  public void onChance(Expression expression, int more, boolean ordered) {
    if (expression.exists(part -> part == call)) {
      rows += more;
      inOrder |= ordered;
      guarded |= !alwaysEvaluatesCall(expression);
    }
  }

  /** If not, the rows that reach an expression say nothing of those that reach the call. */
  private boolean alwaysEvaluatesCall(Expression expression) {
    boolean mayStopEarly =
        expression instanceof Connective
            || expression instanceof Case
            || expression.is(Operator.COALESCE)
            || expression.is(Operator.IN);
    return expression == call
        || (mayStopEarly ? expression.children().take(1) : expression.children())
            .exists(this::alwaysEvaluatesCall);
  }

  private static Option<ChanceCheck> rowsMet(Call call, LogicalPlan plan) {
    ChanceCheck count = new ChanceCheck(call);
    return Runs.contrarily(plan, () -> 0, count) instanceof Outcome.Rows outcome
            && outcome.forced()
            && !count.guarded
        ? Option.some(count)
        : Option.none();
  }

  /** Where no order was promised, any will do, such as that of an engine's scan. */
  private boolean allows(ChanceCheck after) {
    return rows == after.rows && (after.inOrder || !inOrder || rows <= 1);
  }

  @Override
  public String toString() {
    return rows + (rows == 1 ? " row" : " rows") + (inOrder && rows > 1 ? " in order" : "");
  }

  private static Array<Call> callsIn(LogicalPlan plan) {
    return PlanTables.nodes(plan)
        .flatMap(node -> node instanceof Window window ? windowParts(window) : node.expressions())
        .flatMap(root -> root.collect(Call.class))
        .filter(call -> call.routine().volatility() == Volatility.NONDETERMINISTIC);
  }

  /** Each function of a Window holds the keys, which are computed once for all of them. */
  private static Array<Expression> windowParts(Window window) {
    return Array.tabulate(
        window.functions().size(), i -> i == 0 ? window.call(0) : window.call(i).function());
  }
}
