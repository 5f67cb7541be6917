package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.Suggestions;
import dev.fixpoint.analyzer.context.Usage;
import dev.fixpoint.analyzer.policy.ReadPolicies;
import dev.fixpoint.analyzer.scope.NamedQuery;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.unresolved.Names;
import dev.fixpoint.unresolved.UnresolvedRelation;
import io.vavr.collection.Array;

/**
 * Looks a name up among the CTEs in scope and then in the catalogs.
 *
 * <pre>UnresolvedRelation(t)  →  SubqueryAlias(catalog.schema.t, Relation(t))</pre>
 */
public final class ResolveRelations extends AnalyzerRule<UnresolvedRelation> {
  public ResolveRelations() {
    super(UnresolvedRelation.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedRelation relation, QueryScope scope, AnalysisState state) {
    Array<String> parts = relation.nameParts();
    NamedQuery query =
        parts.size() == 1 ? scope.namedQuery(parts.get(0), state.caseSensitive()) : null;
    if (query != null) {
      TimeTravels.requireNone(relation, "a CTE");
      return new SubqueryAlias(parts, reference(query, state));
    }
    return read(entryOf(relation, scope, state), relation, scope, state);
  }

  /** A use of a table or view, under its policy and subject to access control. */
  public static LogicalPlan read(
      CatalogEntry entry, UnresolvedRelation relation, QueryScope scope, AnalysisState state) {
    LogicalPlan plan = null;
    try {
      plan =
          entry instanceof Table table
              ? Relation.of(table, state.ids())
              : Views.expand((View) entry, relation.span(), scope, state);
      plan = ReadPolicies.apply(entry, plan, relation.span(), scope, state);
    } finally {
      // A view that fails is used all the same, and its denial must hide the failure.
      Array<Column> columns = plan == null ? Array.empty() : plan.output();
      state.usage().add(new Usage.Use(entry, columns, relation.span(), scope));
    }
    LogicalPlan aliased = new SubqueryAlias(entry.name().parts(), plan);
    return state.expose(aliased, state.namespaceOf(aliased));
  }

  /** The table or view of a name, whatever CTEs there are. */
  public static CatalogEntry entryOf(
      UnresolvedRelation relation, QueryScope scope, AnalysisState state) {
    CatalogEntry entry =
        state
            .catalogs()
            .find(relation.nameParts(), TimeTravels.readOptionsOf(relation, scope, state), scope)
            .getOrElseThrow(() -> notFound(relation, scope, state));
    if (entry instanceof View) {
      TimeTravels.requireNone(relation, "a view");
    }
    return entry;
  }

  private static LogicalPlan reference(NamedQuery query, AnalysisState state) {
    if (query instanceof NamedQuery.Defined cte) {
      Array<Column> columns = freshColumns(cte.columns(), state);
      state.usage().handOnLengths(cte.sources(), columns);
      return state.expose(
          new CteRef(cte.id(), cte.name(), columns, cte.sources()), cte.columns().over(columns));
    }
    if (query instanceof NamedQuery.PreviousRound round) {
      Array<Column> columns = freshColumns(round.columns(), state);
      return state.expose(
          new RecursiveRef(round.unionId(), columns), round.columns().over(columns));
    }
    throw new SqlException(
        "INVALID_RECURSIVE_CTE",
        "`"
            + query.name()
            + "` can refer to itself only in the last branch of a UNION that is its whole definition");
  }

  private static Array<Column> freshColumns(Namespace names, AnalysisState state) {
    return names.visible().map(entry -> state.ids().freshLike(entry.column()));
  }

  private static SqlException notFound(
      UnresolvedRelation relation, QueryScope scope, AnalysisState state) {
    Array<String> parts = relation.nameParts();
    Diagnostic fault =
        new Diagnostic(
            "TABLE_OR_VIEW_NOT_FOUND",
            "no table or view `" + String.join(".", parts) + "`",
            relation.span());
    if (!state.faults().wantsSuggestions()) {
      return new SqlException(fault);
    }
    Array<TableName> ctes =
        parts.size() == 1 ? scope.namedQueries().map(TableName::temporary) : Array.empty();
    Array<TableName> closest =
        Suggestions.closest(
            parts.last(),
            ctes.appendAll(state.catalogs().neighborsOf(parts, scope)),
            TableName::name,
            name -> ctes.contains(name) || state.access().mayReveal(name));
    return new SqlException(
        fault.withSuggestions(
            closest.map(name -> Names.qualified(parts.init().append(name.name()))).distinct()));
  }
}
