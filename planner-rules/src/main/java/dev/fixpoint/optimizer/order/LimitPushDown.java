package dev.fixpoint.optimizer.order;

import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.With;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;

/**
 * Copies a limit into each input of a union, and into a side of a join whose every row gives one.
 *
 * <pre>
 * Limit(5 OFFSET 2, Union(x, y))  →  Limit(5 OFFSET 2, Union(Limit(7, x), Limit(7, y)))
 * Limit(5, Join(LEFT, x, y))      →  Limit(5, Join(LEFT, Limit(5, x), y))
 * </pre>
 *
 * That many rows of such an input give at least as many of the result. A side of a full join does
 * not qualify: the other side's rows would lose their matches, and come out padded.
 */
public final class LimitPushDown extends NodeRule<Limit> {
  public LimitPushDown() {
    super(Limit.class);
  }

  @Override
  public LogicalPlan apply(Limit limit, RuleContext context) {
    return limit.end() == Limit.ALL
        ? limit
        : limit.withChild(bounded(limit.child(), limit.end(), false, context.facts()));
  }

  /** The plan with limits as deep as they can go; none unless they pass a join or union. */
  private static LogicalPlan bounded(LogicalPlan plan, long rows, boolean isGain, PlanFacts facts) {
    if (!plan.expressionsContain(Trait.NONDETERMINISTIC)) {
      if (plan instanceof Project project) {
        return project.withChild(bounded(project.child(), rows, isGain, facts));
      }
      if (plan instanceof With with) {
        return with.with(with.definition(), bounded(with.body(), rows, isGain, facts));
      }
      if (plan instanceof Union) {
        return plan.mapChildren(input -> bounded(input, rows, true, facts));
      }
      if (plan instanceof Join join && (takesOnLeft(join) || takesOnRight(join))) {
        return join.withSides(
            takesOnLeft(join) ? bounded(join.left(), rows, true, facts) : join.left(),
            takesOnRight(join) ? bounded(join.right(), rows, true, facts) : join.right());
      }
    }
    return isGain && facts.maxRows(plan) > rows ? new Limit(rows, 0, plan) : plan;
  }

  private static boolean takesOnLeft(Join join) {
    return switch (join.type()) {
      case LEFT, SINGLE, MARK -> true;
      case INNER, SEMI, ANTI -> !join.hasCondition();
      case RIGHT, FULL -> false;
    };
  }

  private static boolean takesOnRight(Join join) {
    return join.type() == JoinType.RIGHT || (join.type() == JoinType.INNER && !join.hasCondition());
  }
}
