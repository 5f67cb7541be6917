package dev.fixpoint.optimizer.cte;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.optimizer.aggregate.Aggregates;
import dev.fixpoint.optimizer.order.Orderings;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.IdentityHashMap;

/**
 * Tells whether a copy of a plan is certain to give the same rows as the plan. Determinism is not
 * enough: which rows a limit takes, or how {@code row_number} breaks ties, is up to each run.
 */
public final class Repeatability {
  /** A recursion is not copied either, since other engines allow it only one use of itself. */
  private static final long NEVER =
      Trait.NONDETERMINISTIC.mask() | Trait.FOREIGN.mask() | Trait.RECURSIVE_REF.mask();

  private static final long MAY_OBSERVE_ORDER =
      Trait.LIMIT.mask()
          | Trait.WINDOW.mask()
          | Trait.AGGREGATE.mask()
          | Trait.GROUPING_SETS.mask();

  private final IdentityHashMap<LogicalPlan, Boolean> known = new IdentityHashMap<>();

  private final PlanFacts facts = new PlanFacts();

  public boolean holdsFor(LogicalPlan plan) {
    if ((plan.traits() & NEVER) != 0) {
      return false;
    }
    if ((plan.traits() & MAY_OBSERVE_ORDER) == 0) {
      return true;
    }
    Boolean holds = known.get(plan);
    if (holds == null) {
      holds =
          (!Orderings.observesOrder(plan) || seesNoTies(plan))
              && DeepStack.callFor(
                  plan.height(),
                  () ->
                      plan.children().forAll(this::holdsFor)
                          && plan.subqueries().forAll(this::holdsFor));
      known.put(plan, holds);
    }
    return holds;
  }

  private boolean seesNoTies(LogicalPlan node) {
    if (node instanceof Window window) {
      Array<Expression> keys = window.partitionBy().appendAll(window.orderBy().map(SortOrder::key));
      return facts.isUnique(window.child(), Aggregates.bareColumns(keys));
    }
    LogicalPlan input = node instanceof Limit limit ? limit.child() : node;
    while (input instanceof Project project) {
      input = project.child();
    }
    return input instanceof Sort sort
        && facts.isUnique(sort.child(), Aggregates.bareColumns(sort.keys().map(SortOrder::key)));
  }
}
