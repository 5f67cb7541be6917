package dev.fixpoint.rule;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.TraitSet;

/** Rewrites a whole plan at once, subqueries included. It is for what flows down the tree. */
public abstract non-sealed class PlanPass extends Rule {
  protected PlanPass() {}

  /** A plan with the same output and rows, or the plan itself. */
  public abstract LogicalPlan apply(LogicalPlan plan, RuleContext context);

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.NONE;
  }
}
