package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the conjuncts that a filter's input guarantees, and replaces a filter that no row can
 * pass by the empty relation.
 *
 * <pre>
 * Filter(a &gt; 5 AND a &gt; 1, x)  →  Filter(a &gt; 5, x)
 * Filter(a &gt; 5 AND a &lt; 1, x)  →  empty
 * </pre>
 *
 * A conjunct is dropped only for the input or an earlier conjunct, so nothing loses its guard.
 */
public final class PruneFilters extends NodeRule<Filter> {
  public PruneFilters() {
    super(Filter.class);
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    Array<Expression> conjuncts = filter.conjuncts();
    List<Expression> needed = new ArrayList<>(conjuncts.size());
    Constraints known = context.facts().constraints(filter.child());
    for (int i = 0; i < conjuncts.size(); i++) {
      Expression conjunct = conjuncts.get(i);
      if (known.contradicts(conjunct)) {
        return Values.empty(filter.output());
      }
      if (!known.implies(conjunct)) {
        needed.add(conjunct);
        known = i + 1 < conjuncts.size() ? known.and(conjunct) : known;
      }
    }
    return needed.size() == conjuncts.size() && !needed.isEmpty()
        ? filter
        : Filter.of(needed, filter.child());
  }
}
