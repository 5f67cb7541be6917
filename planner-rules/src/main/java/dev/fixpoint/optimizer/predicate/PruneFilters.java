package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Removes the conjuncts that a filter's input or its other conjuncts guarantee, and replaces a
 * filter that no row can pass by the empty relation.
 *
 * <pre>
 * Filter(a &gt; 1 AND a &gt; 5, x)  →  Filter(a &gt; 5, x)
 * Filter(a &gt; 5 AND a &lt; 1, x)  →  empty
 * </pre>
 *
 * A conjunct gives way to a later one only if nothing from it up to that one can fail, so nothing
 * loses its guard.
 */
public final class PruneFilters extends NodeRule<Filter> {
  public PruneFilters() {
    super(Filter.class);
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    Expression needed =
        Redundancy.removeFrom(filter.condition(), context.facts().constraints(filter.child()));
    if (needed instanceof Literal) {
      return needed.isTrue() ? filter.child() : Values.empty(filter.output());
    }
    return needed == filter.condition() ? filter : new Filter(needed, filter.child());
  }
}
