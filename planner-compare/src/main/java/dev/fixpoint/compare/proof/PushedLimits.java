package dev.fixpoint.compare.proof;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Union;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/**
 * Removes the copies of a limit that were pushed into a union or an outer join.
 *
 * <pre>
 * Limit(n, Sort(k, Union(Limit(n, Sort(k, a)), b)))  →  Limit(n, Sort(k, Union(Sort(k, a), b)))
 * </pre>
 *
 * A row that such a copy drops has n others before it, so the limit above need never take it.
 */
final class PushedLimits {
  private PushedLimits() {}

  static LogicalPlan removeFrom(LogicalPlan plan) {
    return plan.transformDownWithSubqueries(
        node ->
            node instanceof Limit limit
                ? limit.withChild(belowLimit(limit.child(), limit.end()))
                : node);
  }

  private static LogicalPlan belowLimit(LogicalPlan plan, long needed) {
    if (plan instanceof Sort sort && sort.isGlobal()) {
      return sort.withChild(input(sort.child(), sort.keys(), needed));
    } else if (plan instanceof Project || plan instanceof SubqueryAlias) {
      return plan.mapChildren(child -> belowLimit(child, needed));
    }
    return plan instanceof Limit ? plan : input(plan, Array.empty(), needed);
  }

  /** The plan is read without its own order, for its first rows in the given one. */
  private static LogicalPlan input(LogicalPlan plan, Array<SortOrder> order, long needed) {
    if (plan instanceof SubqueryAlias alias) {
      return alias.withChild(input(alias.child(), order, needed));
    } else if (plan instanceof Project project) {
      return project.withChild(
          input(project.child(), rewritten(order, Substitution.inlining(project.items())), needed));
    } else if (plan instanceof Union) {
      return plan.mapChildren(
          child ->
              input(
                  child, rewritten(order, Substitution.of(plan.output(), child.output())), needed));
    } else if (plan instanceof Join join
        && (join.type() == JoinType.LEFT || join.type() == JoinType.RIGHT)) {
      LogicalPlan kept = join.type() == JoinType.LEFT ? join.left() : join.right();
      return ColumnSet.referencedBy(order).isSubsetOf(kept.outputSet())
          ? plan.mapChildren(child -> child == kept ? input(child, order, needed) : child)
          : plan;
    }
    return plan instanceof Limit limit
            && limit.offset() == 0
            && limit.count() >= needed
            && hasJustOrder(limit.child(), order)
        ? limit.child()
        : plan;
  }

  private static boolean hasJustOrder(LogicalPlan plan, Array<SortOrder> order) {
    if (plan instanceof Project project) {
      return hasJustOrder(
          project.child(), rewritten(order, Substitution.inlining(project.items())));
    } else if (plan instanceof SubqueryAlias alias) {
      return hasJustOrder(alias.child(), order);
    }
    return plan instanceof Sort sort
        ? sort.isGlobal() && sort.keys().equals(order)
        : order.isEmpty() && !plan.contains(Trait.SORT) && !plan.contains(Trait.CTE_REF);
  }

  private static Array<SortOrder> rewritten(Array<SortOrder> order, Substitution substitution) {
    return order.map(key -> key.withKey(substitution.apply(key.key())));
  }
}
