package dev.fixpoint.analyzer.relation;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.NamedQuery;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.With;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.unresolved.UnresolvedSetOperation;
import dev.fixpoint.unresolved.UnresolvedWith;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import java.util.List;

/**
 * Gives each CTE a node of its own, around those that may use it.
 *
 * <pre>WITH a AS (x), b AS (y) z  →  With(a, x, With(b, y, z))</pre>
 */
public final class ResolveWithCte extends AnalyzerRule<UnresolvedWith> {
  public ResolveWithCte() {
    super(UnresolvedWith.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedWith with, QueryScope scopeOfBody, AnalysisState state) {
    LogicalPlan plan = with.body();
    for (UnresolvedWith.Definition definition : with.definitions().reverse()) {
      NamedQuery.Defined cte =
          (NamedQuery.Defined)
              requireNonNull(scopeOfBody.namedQuery(definition.name(), state.caseSensitive()));
      plan = new With(cte.id(), cte.name(), definition.plan(), plan);
    }
    return state.expose(plan, state.namespaceOf(with.body()));
  }

  static QueryScope scopeOfNextChild(
      UnresolvedWith with, List<LogicalPlan> resolved, QueryScope previous, AnalysisState state) {
    int next = resolved.size();
    QueryScope scope =
        next == 0
            ? previous
            : previous.withNamedQuery(
                define(with.definitions().get(next - 1), resolved.get(next - 1), previous, state));
    if (!with.isRecursive() || next == with.definitions().size()) {
      return scope;
    }
    UnresolvedWith.Definition definition = with.definitions().get(next);
    LogicalPlan query = definition.plan();
    while (query instanceof UnresolvedWith inner) {
      query = inner.body();
    }
    boolean isUnion =
        query instanceof UnresolvedSetOperation operation
            && operation.type() == UnresolvedSetOperation.Type.UNION;
    return scope.withNamedQuery(
        new NamedQuery.InDefinition(definition, isUnion ? Written.spanOf(query) : null));
  }

  private static NamedQuery define(
      UnresolvedWith.Definition definition,
      LogicalPlan plan,
      QueryScope scope,
      AnalysisState state) {
    Settings settings = state.coercion().settings();
    if ((settings.has(Switch.LEGACY_CTE_PRECEDENCE) || settings.has(Switch.WARY_CTE_PRECEDENCE))
        && scope.namedQuery(definition.name(), state.caseSensitive())
            instanceof NamedQuery.Defined) {
      state
          .faults()
          .report(
              SqlException.unsupported(
                  "a CTE with the name of an outer one, under another ctePrecedencePolicy than CORRECTED,"),
              definition.span(),
              scope);
    }
    Namespace columns = state.namespaceOf(state.asQuery(plan));
    if (definition.columnNames().isEmpty()) {
      return new NamedQuery.Defined(
          definition.name(), state.ids().nextId(), columns, columns.visible().map(Entry::column));
    }
    Array<Column> sources =
        ColumnLists.match(
            definition.columnNames(),
            columns,
            "ASSIGNMENT_ARITY_MISMATCH",
            definition.span(),
            scope,
            state);
    return new NamedQuery.Defined(
        definition.name(),
        state.ids().nextId(),
        ColumnLists.renamed(sources, definition.columnNames()),
        sources);
  }
}
