package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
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
    SelectParts parts = grouped.remaining();
    if (parts.having().isTrue()) {
      return grouped;
    }
    if (parts.having().references().intersects(SelectAliases.needingWindows(parts))) {
      throw new SqlException(
          "UNRESOLVED_COLUMN",
          "HAVING cannot use the result of a window function",
          state.notes().spanOf(select.remaining().having(), select.span()));
    }
    return applyHavingIfReady(grouped);
  }

  /** A HAVING that reads the column of a generator waits until that is a node. */
  static BoundSelect applyHavingIfReady(BoundSelect select) {
    Expression having = select.remaining().having();
    if (having.isTrue()
        || having.references().intersects(SelectAliases.computedLate(select.remaining()))) {
      return select;
    }
    BoundSelect ready = SelectAliases.compute(having.references(), select);
    return ready.above(
        new Filter(having, ready.input()), ready.remaining().withHaving(Literal.TRUE));
  }
}
