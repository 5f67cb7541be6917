package dev.fixpoint.optimizer.order;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.control.Option;

/**
 * Turns a filter on a rank into a limit on each partition.
 *
 * <pre>
 * Filter(r &lt;= 3, Window(rank() OVER (PARTITION BY p ORDER BY a) AS r, x))  →  … GROUP LIMIT 3 BY RANK
 * Filter(n &lt;= 3, Window(row_number() OVER (ORDER BY a) AS n, x))  →  Filter(…, Window(…, Limit(3, Sort(a, x))))
 * </pre>
 *
 * The filter stays, and would drop every row that the limit leaves out. All the window's functions
 * must be ranks, which no later row can change.
 */
public final class InferWindowGroupLimit extends NodeRule<Filter> {
  /** Keeping more rows than this for each partition is no cheaper than sorting it. */
  private static final long MAX_COUNT = 1000;

  public InferWindowGroupLimit() {
    super(Filter.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.WINDOW);
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    if (!(filter.child() instanceof Window window)
        || !Windows.onlyRanks(window)
        || !filter.condition().isDeterministic()) {
      return filter;
    }
    Window.GroupLimit limit =
        filter
            .conjuncts()
            .flatMap(conjunct -> limitOf(conjunct, window))
            .minBy(Window.GroupLimit::count)
            .getOrNull();
    Window limited = limit == null ? window : window.withGroupLimit(limit);
    // The window records the limit in both cases, so the top-N is added once, even if an engine's
    // rule replaces it.
    if (limit == null || limited == window) {
      return filter;
    }
    return filter.withChild(
        limit.ranking() == Window.Ranking.ROW_NUMBER && window.partitionBy().isEmpty()
            ? limited.withChild(
                TopN.of(limit.count(), window.orderBy(), window.child(), context.facts()))
            : limited);
  }

  private static Option<Window.GroupLimit> limitOf(Expression conjunct, Window window) {
    if (!(conjunct.is(Operator.LESS)
            || conjunct.is(Operator.LESS_OR_EQUAL)
            || conjunct.is(Operator.EQUAL))
        || !(conjunct.children().get(1) instanceof Literal bound
            && bound.value() instanceof Number number)) {
      return Option.none();
    }
    long count = number.longValue() - (conjunct.is(Operator.LESS) ? 1 : 0);
    return window
        .functions()
        .find(
            rank ->
                count > 0 && count <= MAX_COUNT && rank.column().equals(conjunct.children().head()))
        .map(rank -> new Window.GroupLimit(requireNonNull(Windows.rankingOf(rank)), count));
  }
}
