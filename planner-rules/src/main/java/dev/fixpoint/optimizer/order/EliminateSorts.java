package dev.fixpoint.optimizer.order;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.PlanExpression;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.With;
import dev.fixpoint.plan.support.Orderings;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Removes a sort whose order nothing above it can see.
 *
 * <pre>
 * Sort(a, Filter(c, Sort(b, x)))  →  Sort(a, Filter(c, x))
 * Join(Sort(a, x), y)             →  Join(x, y)
 * </pre>
 *
 * An order is seen by the query's reader, a limit, an aggregate such as {@code collect_list}, a
 * nondeterministic call or a foreign node. It is lost in a join, an aggregate, another sort and a
 * subquery's result. A sum of floating-point numbers keeps its sort, which decides how it rounds.
 */
public final class EliminateSorts extends PlanPass {
  public EliminateSorts() {}

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.SORT);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    return rewrite(plan, true);
  }

  private static LogicalPlan rewrite(LogicalPlan plan, boolean isOrderSeen) {
    if (!plan.contains(Trait.SORT)) {
      return plan;
    }
    if (plan instanceof Sort sort && !isOrderSeen) {
      return rewrite(sort.child(), false);
    }
    if (plan instanceof With with) {
      return with.with(rewrite(with.definition(), true), rewrite(with.body(), isOrderSeen));
    }
    boolean isSeenBelow =
        (isOrderSeen && !losesOrder(plan))
            || !isBuiltIn(plan)
            || Orderings.observesOrder(plan)
            || roundsByOrder(plan);
    return plan.mapChildren(child -> rewrite(child, isSeenBelow))
        .mapExpressions(root -> root.transformUp(Trait.SUBQUERY, EliminateSorts::inSubquery));
  }

  private static Expression inSubquery(Expression node) {
    return node instanceof PlanExpression holder
        ? holder.mapPlan(plan -> rewrite(plan, !(holder instanceof Subquery)))
        : node;
  }

  private static boolean losesOrder(LogicalPlan node) {
    return node instanceof JoinPlan
        || node instanceof Sort
        || node instanceof Aggregate
        || node instanceof GroupingSets;
  }

  private static boolean isBuiltIn(LogicalPlan node) {
    return node instanceof UnaryPlan || node instanceof JoinPlan || node instanceof CombiningPlan;
  }

  private static boolean roundsByOrder(LogicalPlan node) {
    return (node instanceof Aggregate || node instanceof GroupingSets)
        && node.expressions()
            .exists(
                entry -> entry.contains(Trait.AGGREGATE_CALL) && entry.type().isFloatingPoint());
  }
}
