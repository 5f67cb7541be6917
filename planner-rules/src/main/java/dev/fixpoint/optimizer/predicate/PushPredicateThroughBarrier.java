package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.facts.Leakproof;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Moves the leakproof conjuncts of a filter below a security barrier.
 *
 * <pre>Filter(id = 1 AND f(s), Barrier(x))  →  Filter(f(s), Barrier(Filter(id = 1, x)))</pre>
 *
 * Below the barrier a conjunct meets hidden rows, of which a leakproof one reveals nothing. It must
 * stay leakproof when pushdown inlines what its columns are computed from: {@code n > 0} does not
 * pass if the view computes {@code n} by a cast that can fail.
 */
public final class PushPredicateThroughBarrier extends NodeRule<Filter> {
  private static final InlinedValues LEAKING =
      new InlinedValues(Trait.COLUMN, (value, input) -> !Leakproof.holdsFor(value));

  public PushPredicateThroughBarrier() {
    super(PlanPattern.of(Filter.class, Barrier.class));
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.BARRIER);
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    if (!(filter.child() instanceof Barrier barrier)) {
      return filter;
    }
    Split split =
        Split.of(filter, context, conjunct -> passes(conjunct, barrier) ? conjunct : null);
    return split.moved().isEmpty()
        ? filter
        : Filter.of(split.kept(), barrier.withChild(Filter.of(split.moved(), barrier.child())));
  }

  private static boolean passes(Expression conjunct, Barrier barrier) {
    // What a CTE computes is not seen from its use, and it may yet be inlined.
    return !barrier.contains(Trait.CTE_REF)
        && Leakproof.holdsFor(conjunct)
        && conjunct.references().isSubsetOf(barrier.outputSet())
        && !LEAKING.existFor(conjunct.references(), barrier);
  }
}
