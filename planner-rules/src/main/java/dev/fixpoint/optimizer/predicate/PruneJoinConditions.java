package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Removes the conjuncts of a join's condition that its inputs or its other conjuncts guarantee, and
 * makes false a condition that no pair of rows can meet.
 *
 * <pre>Join(Join(x, y, a = b), z, a = c AND b = c)  →  Join(Join(x, y, a = b), z, a = c)</pre>
 *
 * The same pairs match as before, so this holds for every type of join.
 */
public final class PruneJoinConditions extends NodeRule<Join> {
  public PruneJoinConditions() {
    super(Join.class);
  }

  @Override
  public LogicalPlan apply(Join join, RuleContext context) {
    // The usual lone equality is all that connects the sides, so neither can guarantee it.
    if (join.condition().is(Operator.EQUAL)
        && join.condition().children().get(0) instanceof Column
        && join.condition().children().get(1) instanceof Column) {
      return join;
    }
    return join.withCondition(
        Redundancy.removeFrom(join.condition(), context.facts().constraintsOfPairs(join)));
  }
}
