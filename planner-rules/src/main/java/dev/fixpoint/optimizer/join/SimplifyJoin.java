package dev.fixpoint.optimizer.join;

import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Gives a join a plainer type, or removes it, from what is known of the right side's rows.
 *
 * <pre>
 * Join(SINGLE, l, r, l.k = r.key)  →  Join(LEFT, l, r, l.k = r.key)
 * Join(LEFT, l, r has a row)       →  Join(INNER, l, r)
 * Join(SEMI, l, r has a row)       →  l
 * </pre>
 *
 * A single join that cannot find a second match cannot fail. Without a condition, a right side that
 * has a row gives every left row a match.
 */
public final class SimplifyJoin extends NodeRule<Join> {
  public SimplifyJoin() {
    super(Join.class);
  }

  @Override
  public LogicalPlan apply(Join join, RuleContext context) {
    PlanFacts facts = context.facts();
    if (join.type() == JoinType.SINGLE) {
      return facts.matchesAtMostOnce(join.right(), join.condition())
          ? join.withType(JoinType.LEFT)
          : join;
    }
    if (join.type() == JoinType.INNER || join.hasCondition() || facts.minRows(join.right()) == 0) {
      return join;
    }
    return switch (join.type()) {
      case LEFT -> join.withType(JoinType.INNER);
      case SEMI -> join.left();
      case ANTI -> Values.empty(join.output());
      default -> join;
    };
  }
}
