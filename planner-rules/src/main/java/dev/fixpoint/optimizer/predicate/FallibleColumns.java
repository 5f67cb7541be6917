package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.optimizer.expression.NullDownPropagation;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/**
 * Keeps a condition that the query does not state from adding an error. Although it cannot fail
 * itself, pushdown would inline into it what a column is computed from, and carry that past the
 * join or filter that keeps the bad rows away.
 */
final class FallibleColumns {
  private FallibleColumns() {}

  /** Whether a condition on a plan's columns can sink into the plan without any risk. */
  static boolean mayBeAdded(Expression condition, LogicalPlan plan) {
    return Conjuncts.isCopyable(condition)
        && !mayFail(plan, condition.references(), condition.is(Operator.IS_NOT_NULL));
  }

  /** The same, for a condition on other columns that stand for the plan's by position. */
  static boolean mayBeAdded(Expression condition, Array<Column> columns, LogicalPlan plan) {
    return mayBeAdded(Substitution.of(columns, plan.output()).apply(condition), plan);
  }

  private static boolean mayFail(LogicalPlan plan, ColumnSet wanted, boolean onlyNullTest) {
    if (!plan.canFail() || !wanted.intersects(plan.outputSet())) {
      return false;
    }
    if (plan instanceof CombiningPlan) {
      Array<Integer> positions =
          Array.range(0, plan.output().size()).filter(i -> wanted.contains(plan.output().get(i)));
      return plan.children()
          .exists(
              input ->
                  mayFail(input, ColumnSet.of(positions.map(input.output()::get)), onlyNullTest));
    }
    ColumnSet below = wanted;
    if (plan instanceof UnaryPlan unary && !wanted.isSubsetOf(unary.child().outputSet())) {
      ColumnSet.Builder sources =
          ColumnSet.builder().addAll(wanted.intersect(unary.child().outputSet()));
      for (Expression entry : plan.expressions()) {
        if (entry instanceof Alias alias && wanted.contains(alias.column()) && isInlined(alias)) {
          if (!isScan(unary.child())
              && (onlyNullTest ? nullTestCanFail(alias.expression()) : alias.canFail())) {
            return true;
          }
          alias.addReferencesTo(sources);
        }
      }
      below = sources.build();
    }
    return anyChildMayFail(plan, below, onlyNullTest);
  }

  private static boolean anyChildMayFail(LogicalPlan plan, ColumnSet wanted, boolean onlyNullTest) {
    boolean found = false;
    for (int i = 0; !found && i < plan.children().size(); i++) {
      found = mayFail(plan.children().get(i), wanted, onlyNullTest);
    }
    return found;
  }

  private static boolean isInlined(Alias alias) {
    return !alias.contains(Trait.AGGREGATE_CALL) && !alias.contains(Trait.WINDOW_CALL);
  }

  /** Whether a condition that reaches this plan meets just the rows that the plan gives. */
  private static boolean isScan(LogicalPlan plan) {
    return (plan instanceof Filter filter ? filter.child() : plan).children().isEmpty();
  }

  private static boolean nullTestCanFail(Expression value) {
    return value.canFail()
        && (!NullDownPropagation.isStrict(value)
            || value.children().exists(FallibleColumns::nullTestCanFail));
  }
}
