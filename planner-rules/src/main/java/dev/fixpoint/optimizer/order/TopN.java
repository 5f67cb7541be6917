package dev.fixpoint.optimizer.order;

import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.function.UnaryOperator;

/** A sort under a limit. */
final class TopN {
  private TopN() {}

  /** The first rows of a plan in an order; the plan itself if it cannot have more. */
  static LogicalPlan of(long rows, Array<SortOrder> keys, LogicalPlan plan, PlanFacts facts) {
    return facts.maxRows(plan) <= rows ? plan : new Limit(rows, 0, new Sort(keys, plan));
  }

  /** Whether a key may be computed once more, further down. */
  static boolean isCopyable(SortOrder key) {
    return key.isDeterministic() && !key.canFail() && !key.contains(Trait.SUBQUERY);
  }

  static Array<SortOrder> restated(Array<SortOrder> keys, Substitution substitution) {
    return keys.map(key -> key.withKey(substitution.apply(key.key())));
  }

  /** Rewrites the first node that is not a deterministic projection. */
  static LogicalPlan belowProjections(LogicalPlan plan, UnaryOperator<LogicalPlan> rewrite) {
    return plan instanceof Project project && !project.expressionsContain(Trait.NONDETERMINISTIC)
        ? project.withChild(belowProjections(project.child(), rewrite))
        : rewrite.apply(plan);
  }
}
