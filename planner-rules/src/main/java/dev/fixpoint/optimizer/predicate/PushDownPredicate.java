package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.With;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Moves conjuncts below a projection, aggregate, window, generator, sort, DISTINCT or WITH.
 *
 * <pre>Filter(b &gt; 1, Project(a + 1 AS b, x))  →  Project(a + 1 AS b, Filter(a + 1 &gt; 1, x))
 * </pre>
 *
 * Below an aggregate or window goes only what keeps or drops whole groups or partitions, and
 * nothing below one that gives a row for no input. Nothing passes a limit or a nondeterministic
 * node, or overtakes a nondeterministic conjunct.
 */
public final class PushDownPredicate extends NodeRule<Filter> {
  public PushDownPredicate() {
    super(Filter.class);
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    LogicalPlan child = filter.child();
    if (child instanceof With with) {
      return with.with(with.definition(), filter.withChild(with.body()));
    }
    LogicalPlan sunk = child instanceof Project ? FilterStack.sink(filter, context) : null;
    if (sunk != null) {
      return sunk;
    }
    Passage passage = Passage.through(child);
    if (passage == null) {
      return filter;
    }
    Split split = Split.of(filter, context, passage::below);
    if (split.moved().isEmpty()) {
      return filter;
    }
    LogicalPlan filtered = Filter.of(split.moved(), child.children().get(0));
    return Filter.of(split.kept(), child.withChildren(child.children().update(0, filtered)));
  }
}
