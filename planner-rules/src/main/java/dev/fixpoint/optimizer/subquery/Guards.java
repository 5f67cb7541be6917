package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;

/** Keeps what can fail in a subquery from meeting the rows that do not ask for that subquery. */
final class Guards {
  private Guards() {}

  /**
   * Whether a plan can fail in a way that a guard may be meant to prevent. An aggregate's own
   * failure, such as the overflow of a sum, counts only under the strict setting: a guard would
   * cost most subqueries in a CASE their plain join.
   */
  static boolean areNeededFor(LogicalPlan plan, boolean strict) {
    return plan.canFail() && (strict || plan.exists(Guards::failsBesidesAggregating));
  }

  /**
   * The conjuncts of a join's condition that need no right row, and follow no nondeterministic one.
   */
  static Expression of(LateralJoin join) {
    ColumnSet right = join.right().outputSet();
    return And.of(
        join.conjuncts()
            .takeWhile(Expression::isDeterministic)
            .filter(
                conjunct ->
                    !conjunct.references().intersects(right)
                        && Plans.isCopyable(conjunct)
                        && !conjunct.canFail()));
  }

  /**
   * Repeats a guard around each conjunct of a subquery that can fail. Pushdown would else take that
   * conjunct to its table, below the join with the rows that pass the guard. Those that join stay
   * as they are, so that an engine can still find its keys.
   */
  static LogicalPlan repeatedIn(LogicalPlan subquery, Expression guard) {
    if (guard.isTrue() || subquery.contains(Trait.FOREIGN)) {
      return subquery;
    }
    return guardedWithin(subquery, guard);
  }

  /** The guard is the user's expression, so it stays outside of barriers. */
  private static LogicalPlan guardedWithin(LogicalPlan plan, Expression guard) {
    if (!plan.canFail() || plan instanceof Barrier) {
      return plan;
    }
    LogicalPlan node =
        DeepStack.callFor(
            plan.height(), () -> plan.mapChildren(child -> guardedWithin(child, guard)));
    return (node instanceof Filter || node instanceof Join) && node.expressions().head().canFail()
        ? node.withExpressions(
            node.expressions().update(0, guarded(node.expressions().head(), guard)))
        : node;
  }

  private static Expression guarded(Expression condition, Expression guard) {
    return And.of(
        And.conjuncts(condition)
            .map(
                conjunct ->
                    conjunct.canFail() && !mayBeJoinKey(conjunct)
                        ? Plans.onlyIf(guard, conjunct)
                        : conjunct));
  }

  private static boolean mayBeJoinKey(Expression conjunct) {
    return Plans.isEquality(conjunct)
        && conjunct.children().forAll(side -> !side.references().isEmpty());
  }

  private static boolean failsBesidesAggregating(LogicalPlan node) {
    if (node instanceof Aggregate aggregate) {
      return aggregate.keys().exists(Expression::canFail)
          || aggregate
              .aggregates()
              .exists(entry -> entry.expression().children().exists(Expression::canFail));
    }
    return node.expressionsContain(Trait.CAN_FAIL)
        || node.contains(Trait.FOREIGN)
        || node instanceof RecursiveUnion
        || (node instanceof JoinPlan join && join.type() == JoinType.SINGLE);
  }
}
