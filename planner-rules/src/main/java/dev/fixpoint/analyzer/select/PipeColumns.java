package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.unresolved.Ordering;
import dev.fixpoint.unresolved.UnresolvedDropColumns;
import dev.fixpoint.unresolved.UnresolvedSetColumn;
import dev.fixpoint.unresolved.UnresolvedSort;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.UnresolvedUnaryPlan;
import io.vavr.collection.Array;

/**
 * The operators that change some columns of their input and keep the rest, with their qualifiers.
 */
public final class PipeColumns {
  private PipeColumns() {}

  /** An ORDER BY that belongs to no SELECT, such as that of a union or in a pipe. */
  public static LogicalPlan sort(UnresolvedSort sort, QueryScope scope, AnalysisState state) {
    Namespace input = state.namespaceOf(sort.child());
    QueryScope inner = scope.withRow(input).withAliases(input);
    Array<SortOrder> keys =
        Ordinals.sortKeys(
            sort.ordering(), inner, new ExpressionResolver(state, inner, Clause.ORDER_BY), state);
    if (SelectParts.anyContains(keys, Trait.AGGREGATE_CALL)) {
      throw new SqlException(
          "UNSUPPORTED_EXPR_FOR_OPERATOR",
          "ORDER BY can hold an aggregate only if its own SELECT groups");
    }
    if (!SelectParts.anyContains(keys, Trait.WINDOW_CALL)) {
      return sort.ordering().over(keys, sort.child());
    }
    SelectList list = new SelectList(state);
    keepAll(input, list);
    return select(list, list.parts().withOrderBy(keys), sort, state);
  }

  /** {@code |> SET}: a new value takes the place of a column. */
  public static LogicalPlan set(
      UnresolvedSetColumn assignment, QueryScope scope, AnalysisState state) {
    Namespace input = state.namespaceOf(assignment.child());
    ExpressionResolver resolver =
        new ExpressionResolver(state, scope.withRow(input), Clause.PIPE_EXTEND);
    Expression target =
        new ExpressionResolver(state, QueryScope.ROOT.withRow(input), Clause.PIPE_EXTEND)
            .resolve(assignment.column());
    Expression value = resolver.resolve(assignment.value());
    SelectList list = new SelectList(state);
    for (Entry entry : input.entries()) {
      if (entry.column().equals(target)) {
        list.add(value, assignment.column().nameParts().last(), null);
      } else {
        keep(entry, list);
      }
    }
    return select(list, list.parts(), assignment, state);
  }

  /** {@code |> DROP}, which keeps the keys that USING has hidden. */
  public static LogicalPlan drop(
      UnresolvedDropColumns drop, QueryScope scope, AnalysisState state) {
    Namespace input = state.namespaceOf(drop.child());
    ExpressionResolver resolver =
        new ExpressionResolver(state, scope.withRow(input), Clause.PIPE_EXTEND);
    SelectList list = new SelectList(state);
    list.add(new UnresolvedStar(Array.empty(), drop.columns(), drop.span()), resolver, input);
    input.entries().filter(Entry::hidden).forEach(list::addHidden);
    return select(list, list.parts(), drop, state);
  }

  static void keepAll(Namespace input, SelectList list) {
    list.markIncomplete(input.isIncomplete());
    input.entries().forEach(entry -> keep(entry, list));
  }

  private static void keep(Entry entry, SelectList list) {
    if (entry.hidden()) {
      list.addHidden(entry);
    } else {
      list.add(entry.column(), entry.name(), entry);
    }
  }

  private static LogicalPlan select(
      SelectList list, SelectParts parts, UnresolvedUnaryPlan written, AnalysisState state) {
    list.markIncomplete(state.namespaceOf(written.child()).isIncomplete());
    BoundSelect.Header header =
        new BoundSelect.Header(
            false,
            written instanceof UnresolvedSort sort ? sort.ordering() : Ordering.NONE,
            Array.empty(),
            list.namespace(),
            written.span());
    return ResolveSelectList.finishIfPlain(
        new BoundSelect(header, null, parts, written.child()), state);
  }
}
