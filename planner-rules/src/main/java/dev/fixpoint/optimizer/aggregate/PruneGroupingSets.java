package dev.fixpoint.optimizer.aggregate;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.facts.Nulls;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Removes the grouping sets of which a filter above keeps no row.
 *
 * <pre>Filter(b &gt; 1, GroupingSets(sets [(a, b), (a), ()]))  →  Filter(b &gt; 1, … sets [(a, b)])
 * </pre>
 *
 * All rows of a set have its grouping id, and NULL for the keys outside it. The filter stays, for
 * the sets that remain.
 */
public final class PruneGroupingSets extends NodeRule<Filter> {
  public PruneGroupingSets() {
    super(Filter.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.GROUPING_SETS);
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    if (!(filter.child() instanceof GroupingSets grouping)
        || filter.expressionsContain(Trait.NONDETERMINISTIC)) {
      return filter;
    }
    Array<Array<Integer>> kept = grouping.sets().reject(set -> rejects(filter, grouping, set));
    if (kept.isEmpty()) {
      return Values.empty(filter.output());
    }
    return kept.size() == grouping.sets().size()
        ? filter
        : filter.withChild(
            new GroupingSets(
                grouping.keys(),
                kept,
                grouping.groupingId(),
                grouping.aggregates(),
                grouping.child()));
  }

  private static boolean rejects(Filter filter, GroupingSets grouping, Array<Integer> set) {
    ColumnSet absent =
        ColumnSet.of(grouping.keys()).minus(ColumnSet.of(set.map(grouping.keys()::get)));
    ColumnSet id = ColumnSet.of(grouping.groupingId());
    Substitution ownId =
        Substitution.of(
            Array.of(grouping.groupingId()), Array.of(Literal.of(grouping.groupingIdOf(set))));
    return Nulls.rejects(filter.condition(), absent)
        || filter
            .conjuncts()
            .exists(
                conjunct -> conjunct.references().equals(id) && isNeverTrue(ownId.apply(conjunct)));
  }

  private static boolean isNeverTrue(Expression condition) {
    try {
      return condition.isFoldable() && !Boolean.TRUE.equals(condition.constantValue());
    } catch (SqlException failsAtRunTime) {
      return false;
    }
  }
}
