package dev.fixpoint.optimizer.order;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Union;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/**
 * Copies a sort with its limit into each input of a union, and into the preserved side of an outer
 * join if it sorts by that side alone.
 *
 * <pre>
 * Limit(5, Sort(x.a, Join(LEFT, x, y)))  →  Limit(5, Sort(x.a, Join(LEFT, Limit(5, Sort(a, x)), y)))
 * </pre>
 *
 * Each row of such an input gives at least one row with the same keys, so no row beyond the input's
 * first five is needed for the result's first five.
 */
public final class TopNPushDown extends NodeRule<Limit> {
  /** A key that grows beyond this as projections are inlined stays above them. */
  private static final int MAX_KEY_SIZE = 32;

  public TopNPushDown() {
    super(Limit.class);
  }

  @Override
  public LogicalPlan apply(Limit limit, RuleContext context) {
    if (limit.end() == Limit.ALL
        || !(limit.contains(Trait.UNION) || limit.contains(Trait.OUTER_JOIN))) {
      return limit;
    }
    return limit.withChild(
        TopN.belowProjections(
            limit.child(),
            node ->
                node instanceof Sort sort && sort.isGlobal() && sort.keys().forAll(TopN::isCopyable)
                    ? sort.withChild(
                        bounded(sort.child(), sort.keys(), limit.end(), false, context.facts()))
                    : node));
  }

  private static LogicalPlan bounded(
      LogicalPlan plan, Array<SortOrder> keys, long rows, boolean isGain, PlanFacts facts) {
    if (!plan.expressionsContain(Trait.NONDETERMINISTIC)) {
      if (plan instanceof Project project) {
        Array<SortOrder> below = TopN.restated(keys, Substitution.inlining(project.items()));
        if (below.forAll(key -> TopN.isCopyable(key) && key.size() <= MAX_KEY_SIZE)) {
          return project.withChild(bounded(project.child(), below, rows, isGain, facts));
        }
      } else if (plan instanceof Union union) {
        return union.mapChildren(
            input ->
                bounded(
                    input,
                    TopN.restated(keys, Substitution.of(union.output(), input.output())),
                    rows,
                    true,
                    facts));
      } else if (plan instanceof Join join
          && (join.type() == JoinType.LEFT || join.type() == JoinType.RIGHT)) {
        int preserved = join.type() == JoinType.LEFT ? 0 : 1;
        if (!ColumnSet.referencedBy(keys)
            .intersects(join.children().get(1 - preserved).outputSet())) {
          return join.withChildren(
              join.children().update(preserved, side -> bounded(side, keys, rows, true, facts)));
        }
      }
    }
    return isGain ? TopN.of(rows, keys, plan, facts) : plan;
  }
}
