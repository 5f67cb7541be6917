package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.optimizer.expression.NullDownPropagation;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/**
 * Keeps a condition that the query does not state from adding an error. Although it cannot fail
 * itself, pushdown would inline into it what a column is computed from, and carry that past the
 * join or filter that keeps the bad rows away.
 */
final class FallibleColumns {
  private static final InlinedValues FAILING =
      new InlinedValues(Trait.CAN_FAIL, (value, input) -> value.canFail() && !isScan(input));
  private static final InlinedValues FAILING_NULL_TESTS =
      new InlinedValues(Trait.CAN_FAIL, (value, input) -> nullTestCanFail(value) && !isScan(input));

  private FallibleColumns() {}

  /** Whether a condition on a plan's columns can sink into the plan without any risk. */
  static boolean mayBeAdded(Expression condition, LogicalPlan plan) {
    return Conjuncts.isCopyable(condition)
        && !(condition.is(Operator.IS_NOT_NULL) ? FAILING_NULL_TESTS : FAILING)
            .existFor(condition.references(), plan);
  }

  /** The same, for a condition on other columns that stand for the plan's by position. */
  static boolean mayBeAdded(Expression condition, Array<Column> columns, LogicalPlan plan) {
    return mayBeAdded(Substitution.of(columns, plan.output()).apply(condition), plan);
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
