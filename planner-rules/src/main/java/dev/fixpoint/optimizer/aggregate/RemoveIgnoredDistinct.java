package dev.fixpoint.optimizer.aggregate;

import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Union;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Removes a DISTINCT below a node to which duplicates make no difference: an aggregate that ignores
 * them, or the right side of a semi, anti or mark join.
 *
 * <pre>Aggregate([a], [max(b)], Aggregate([a, b], [], x))  →  Aggregate([a], [max(b)], x)</pre>
 *
 * Only unions and deterministic filters, projections and joins of those types may stand in between.
 * They treat each copy of a row alike.
 */
public final class RemoveIgnoredDistinct extends NodeRule<LogicalPlan> {
  private static final TraitSet MAY_BE_DISTINCT = TraitSet.of(Trait.AGGREGATE, Trait.DISTINCT);

  public RemoveIgnoredDistinct() {
    super(LogicalPlan.class, PlanPattern.of(Aggregate.class), PlanPattern.of(Join.class));
  }

  @Override
  public TraitSet relevantTraits() {
    return MAY_BE_DISTINCT;
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    if (node instanceof Aggregate aggregate
        && mayHoldDistinct(aggregate.child())
        && Aggregates.ignoresDuplicates(aggregate)) {
      return aggregate.withChild(withDuplicates(aggregate.child()));
    }
    if (node instanceof Join join
        && !join.type().outputsRight()
        && !join.expressionsContain(Trait.NONDETERMINISTIC)) {
      return join.withSides(join.left(), withDuplicates(join.right()));
    }
    return node;
  }

  private static boolean mayHoldDistinct(LogicalPlan plan) {
    return plan.containsAny(MAY_BE_DISTINCT);
  }

  private static LogicalPlan withDuplicates(LogicalPlan plan) {
    if (!mayHoldDistinct(plan) || plan.expressionsContain(Trait.NONDETERMINISTIC)) {
      return plan;
    }
    if (plan instanceof Distinct distinct && Aggregates.areExact(distinct.output())) {
      return withDuplicates(distinct.child());
    }
    if (plan instanceof Aggregate distinct
        && !distinct.isGlobal()
        && distinct.aggregates().isEmpty()
        && Aggregates.areExact(distinct.keys())) {
      return Project.of(distinct.keys(), withDuplicates(distinct.child()));
    }
    if (plan instanceof Join join && !join.type().outputsRight()) {
      return join.withSides(withDuplicates(join.left()), join.right());
    }
    return plan instanceof Project || plan instanceof Filter || plan instanceof Union
        ? plan.mapChildren(RemoveIgnoredDistinct::withDuplicates)
        : plan;
  }
}
