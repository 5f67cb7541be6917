package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** What every rule must know before it moves or copies a condition. */
public final class Conjuncts {
  private Conjuncts() {}

  /** Whether a node's own expressions would notice if they met other rows. */
  public static boolean isNondeterministic(LogicalPlan node) {
    return !node.isDeterministic() && node.expressionsContain(Trait.NONDETERMINISTIC);
  }

  /** Whether a conjunct may be evaluated on rows that it did not meet before. */
  public static boolean mayMeetOtherRows(Expression conjunct, RuleContext context) {
    return conjunct.isDeterministic() && !(context.isStrict() && conjunct.canFail());
  }

  /** Whether a condition may be evaluated in one more place, and on any rows. */
  static boolean isCopyable(Expression condition) {
    return condition.isDeterministic()
        && !condition.canFail()
        && !condition.contains(Trait.SUBQUERY);
  }

  /** The conjuncts before the first nondeterministic one, which the others must not overtake. */
  static Array<Expression> deterministicPrefix(Filter filter) {
    return filter.condition().isDeterministic()
        ? filter.conjuncts()
        : filter.conjuncts().takeWhile(Expression::isDeterministic);
  }

  /**
   * Whether a condition may differ for two values that compare as equal, as {@code CAST(f AS
   * STRING) = '0.0'} does for the two zeros. It must then stay above whatever merges such values.
   */
  static boolean tellsEqualValuesApart(Expression condition) {
    return isInexactColumn(condition)
        || condition.exists(
            node ->
                (node instanceof Subquery subquery && subquery.isCorrelated())
                    || (!onlyCompares(node) && node.children().exists(Conjuncts::isInexactColumn)));
  }

  private static boolean isInexactColumn(Expression node) {
    return node instanceof Column && !node.type().equalMeansIdentical();
  }

  private static boolean onlyCompares(Expression node) {
    return node instanceof Call call
        && (call.operator().isComparison()
            || call.is(Operator.NULL_SAFE_EQUAL)
            || call.is(Operator.IN)
            || call.is(Operator.IS_NULL)
            || call.is(Operator.IS_NOT_NULL));
  }
}
