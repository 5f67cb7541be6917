package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.unresolved.UnresolvedSubquery;
import io.vavr.collection.Array;

/**
 * Resolves an expression that a table keeps as text: a default, a generated column or a check. Like
 * a view's text it is not the statement's own, so what it reads needs no right of the user's.
 */
final class TableDefinitionText {
  private TableDefinitionText() {}

  /** The expression over the given columns. A fault in it is reported at the table's use. */
  static Expression resolve(
      TableName table, String sql, Array<Column> columns, Span use, AnalysisState state) {
    Source text = new Source("table " + table, sql);
    state.notes().addViewText(text);
    Array<Column> standIns = columns.map(state.ids()::freshLike);
    state.usage().handOnLengths(columns, standIns);
    QueryScope scope =
        QueryScope.ROOT
            .forView(View.of(table, sql), use)
            .withRow(Namespace.of(standIns.map(Entry::unqualified)));
    try {
      Expression written = state.settings().reader().parseExpression(text);
      if (written.exists(UnresolvedSubquery.class::isInstance)) {
        throw SqlException.unsupported("a subquery in the definition of a table");
      }
      return DeepStack.callFor(
          written.height(),
          () ->
              Substitution.of(standIns, columns)
                  .apply(new ExpressionResolver(state, scope, Clause.STANDALONE).resolve(written)));
    } catch (SqlException e) {
      state.faults().report(e, new Span(text, 0, 0), scope);
      return Faults.failedExpression();
    }
  }
}
