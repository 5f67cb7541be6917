package dev.fixpoint.optimizer.join;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.optimizer.predicate.Conjuncts;
import dev.fixpoint.optimizer.predicate.Passage;
import dev.fixpoint.optimizer.predicate.Side;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.support.Orderings;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import org.jspecify.annotations.Nullable;

/**
 * Moves a semi or anti join below the join, aggregate, DISTINCT, window or generator on its left,
 * like the filter that it is.
 *
 * <pre>Join(SEMI, Join(x, y), r, c(x, r))  →  Join(Join(SEMI, x, r, c), y)</pre>
 *
 * It goes wherever a filter on the same columns could. It passes a projection, a filter or another
 * of its kind only on the way to something else.
 */
public final class PushDownLeftSemiAntiJoin extends NodeRule<Join> {
  /** Each of a long chain of such joins would otherwise search its way past all the others. */
  private static final int MOST_TO_PASS = 32;

  public PushDownLeftSemiAntiJoin() {
    super(Join.class);
  }

  @Override
  public LogicalPlan apply(Join join, RuleContext context) {
    if (!isFiltering(join)
        || isAboveManyOfItsKind(join)
        || !Conjuncts.mayMeetOtherRows(join.condition(), context)
        || (context.isStrict() && join.right().canFail())) {
      return join;
    }
    LogicalPlan sunk = sink(join, join.condition(), join.left());
    return sunk == null ? join : sunk;
  }

  private static boolean isAboveManyOfItsKind(Join join) {
    int count = 0;
    for (LogicalPlan node = join.left();
        count <= MOST_TO_PASS && node.contains(Trait.JOIN) && !node.children().isEmpty();
        node = node.children().get(0)) {
      count += node instanceof Join below && isFiltering(below) ? 1 : 0;
    }
    return count > MOST_TO_PASS;
  }

  private static boolean isFiltering(Join join) {
    return join.type() == JoinType.SEMI || join.type() == JoinType.ANTI;
  }

  /** The node with the filtering join somewhere inside it; null if that would gain nothing. */
  private static @Nullable LogicalPlan sink(
      Join filtering, Expression condition, LogicalPlan node) {
    if (node instanceof Join join) {
      Side side =
          Side.BOTH
              .find(
                  candidate ->
                      candidate.takesFilter(join.type()) && candidate.suffices(condition, join))
              .getOrNull();
      return side == null || Conjuncts.isNondeterministic(join)
          ? null
          : into(filtering, condition, join, side.ordinal(), !isFiltering(join));
    }
    // A join promises no order, so it stays out from between a sort and what sees that sort.
    if (node.contains(Trait.SORT) && Orderings.observesOrder(node)) {
      return null;
    }
    if (node instanceof Filter) {
      return condition.canFail() || Conjuncts.isNondeterministic(node)
          ? null
          : into(filtering, condition, node, 0, false);
    }
    Passage passage =
        node instanceof Sort || node instanceof Advice || node instanceof LateralJoin
            ? null
            : Passage.through(node);
    Expression below = passage == null ? null : passage.below(condition);
    return below == null || (below != condition && below.canFail())
        ? null
        : into(filtering, below, node, 0, !(node instanceof Project));
  }

  private static @Nullable LogicalPlan into(
      Join filtering, Expression condition, LogicalPlan node, int position, boolean isGain) {
    LogicalPlan input = node.children().get(position);
    LogicalPlan filtered = sink(filtering, condition, input);
    if (filtered == null && isGain) {
      filtered = filtering.with(input, filtering.right(), condition);
    }
    return filtered == null ? null : node.withChildren(node.children().update(position, filtered));
  }
}
