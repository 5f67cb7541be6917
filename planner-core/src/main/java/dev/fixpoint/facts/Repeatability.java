package dev.fixpoint.facts;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.support.Orderings;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.IdentityHashMap;

/**
 * Tells whether a copy of a plan is certain to give the same rows as the plan. Determinism is not
 * enough: which rows a limit takes, or how {@code row_number} breaks ties, is up to each run.
 */
final class Repeatability {
  /** A recursion is not copied either, since other engines allow it only one use of itself. */
  private static final TraitSet NEVER =
      TraitSet.of(Trait.NONDETERMINISTIC, Trait.FOREIGN, Trait.RECURSIVE_REF);

  private static final TraitSet MAY_OBSERVE_ORDER =
      TraitSet.of(Trait.LIMIT, Trait.WINDOW, Trait.AGGREGATE, Trait.GROUPING_SETS);

  private final IdentityHashMap<LogicalPlan, Boolean> known = new IdentityHashMap<>();

  private final PlanFacts facts;

  Repeatability(PlanFacts facts) {
    this.facts = facts;
  }

  boolean holdsFor(LogicalPlan plan) {
    if (plan.containsAny(NEVER)) {
      return false;
    }
    if (!plan.containsAny(MAY_OBSERVE_ORDER)) {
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
      return facts.isUnique(window.child(), ColumnSet.among(keys));
    }
    LogicalPlan input = node instanceof Limit limit ? limit.child() : node;
    while (input instanceof Project project) {
      input = project.child();
    }
    return input instanceof Sort sort
        && facts.isUnique(sort.child(), ColumnSet.among(sort.keys().map(SortOrder::key)));
  }
}
