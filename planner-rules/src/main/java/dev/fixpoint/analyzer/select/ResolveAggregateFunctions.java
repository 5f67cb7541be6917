package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;

/**
 * Moves a SELECT's grouping and HAVING into nodes of their own.
 *
 * <pre>Select([k, sum(v) + 1] GROUP BY [k] HAVING c, x)
 *   →  Select([k, s + 1], Filter(c, Aggregate([k], [sum(v) AS s], x)))</pre>
 */
public final class ResolveAggregateFunctions extends AnalyzerRule<BoundSelect> {
  public ResolveAggregateFunctions() {
    super(BoundSelect.class);
  }

  @Override
  protected LogicalPlan apply(BoundSelect select, QueryScope scope, AnalysisState state) {
    Grouping grouping = select.grouping();
    if (grouping == null) {
      return select;
    }
    BoundSelect grouped = new AggregateBuilder(select, grouping, scope, state).build();
    if (grouped.remaining().having().isTrue()) {
      return grouped;
    }
    if (grouped
        .remaining()
        .having()
        .references()
        .intersects(SelectAliases.computedLate(grouped.remaining()))) {
      Span span = state.notes().spanOf(select.remaining().having(), select.span());
      throw new SqlException(
          "UNRESOLVED_COLUMN",
          "HAVING cannot use the result of a window function or a generator",
          span);
    }
    BoundSelect ready = SelectAliases.compute(grouped.remaining().having().references(), grouped);
    return ready.above(
        new Filter(ready.remaining().having(), ready.input()),
        ready.remaining().withHaving(Literal.TRUE));
  }
}
