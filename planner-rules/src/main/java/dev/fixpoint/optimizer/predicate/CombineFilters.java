package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Merges a stack of filters into one.
 *
 * <pre>Filter(b, Filter(a, x))  →  Filter(a AND b, x)</pre>
 *
 * The lower condition comes first, and a filter stops at the first conjunct that is not true, so
 * each conjunct meets the rows that it met before.
 */
public final class CombineFilters extends NodeRule<Filter> {
  public CombineFilters() {
    super(PlanPattern.of(Filter.class, Filter.class));
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    if (!(filter.child() instanceof Filter)) {
      return filter;
    }
    Deque<Expression> conditions = new ArrayDeque<>();
    LogicalPlan input = filter;
    while (input instanceof Filter next) {
      conditions.addFirst(next.condition());
      input = next.child();
    }
    return new Filter(And.of(conditions), input);
  }
}
