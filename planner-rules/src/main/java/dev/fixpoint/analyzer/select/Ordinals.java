package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.unresolved.Ordering;
import dev.fixpoint.unresolved.UnresolvedOrdinal;
import io.vavr.collection.Array;

/** Resolves what stands for columns by their position: ordinals, and ORDER BY ALL. */
final class Ordinals {
  private Ordinals() {}

  /** The 0-based position that an ordinal means among so many columns. */
  static int position(UnresolvedOrdinal ordinal, int columns, String errorClass) {
    if (ordinal.position() < 1 || ordinal.position() > columns) {
      throw new SqlException(
          errorClass,
          "there is no column " + ordinal.position() + "; they count from 1 to " + columns,
          ordinal.span());
    }
    return ordinal.position() - 1;
  }

  /** Resolves an ORDER BY in a scope whose aliases are the columns being ordered. */
  static Array<SortOrder> sortKeys(
      Ordering ordering, QueryScope scope, ExpressionResolver resolver, AnalysisState state) {
    Namespace output = scope.aliases();
    if (ordering.isAll()
        && output.find(Array.of("all"), false) == null
        && scope.row().find(Array.of("all"), false) == null) {
      return output
          .visible()
          .map(entry -> resolver.sortOrder(ordering.items().head(), read(entry, state)));
    }
    Array<Entry> columns =
        ordering.items().exists(key -> key.key() instanceof UnresolvedOrdinal)
            ? output.visible()
            : Array.empty();
    return ordering
        .items()
        .map(
            key ->
                resolver.sortOrder(
                    key,
                    key.key() instanceof UnresolvedOrdinal ordinal
                        ? column(ordinal, columns, scope, state)
                        : resolver.resolve(key.key())));
  }

  private static Expression column(
      UnresolvedOrdinal ordinal, Array<Entry> columns, QueryScope scope, AnalysisState state) {
    if (state.coercion().settings().has(Switch.NO_ORDER_BY_ORDINAL)) {
      return Literal.of(ordinal.position());
    }
    try {
      return scope.aliases().isIncomplete()
          ? Faults.failedExpression()
          : read(
              columns.get(position(ordinal, columns.size(), "ORDER_BY_POS_OUT_OF_RANGE")), state);
    } catch (SqlException e) {
      state.faults().report(e, ordinal.span(), scope);
      return Faults.failedExpression();
    }
  }

  private static Column read(Entry entry, AnalysisState state) {
    state.usage().read(entry.column());
    return entry.column();
  }
}
