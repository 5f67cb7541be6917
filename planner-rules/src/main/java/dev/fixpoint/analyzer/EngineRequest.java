package dev.fixpoint.analyzer;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analysis.ResolutionRule;
import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerHooks;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.tree.support.EngineCode;
import dev.fixpoint.unresolved.UnresolvedRelation;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Set;

/** One node, as it is offered to an engine's resolution rules. */
record EngineRequest(LogicalPlan node, QueryScope scope, AnalysisState state)
    implements ResolutionRule.Request {
  /** A rule would not see time travel or read options, so a name that has them is not offered. */
  static boolean isUnknownName(LogicalPlan node, SqlException failure) {
    return node instanceof UnresolvedRelation relation
        && relation.read().isEmpty()
        && relation.timestamp().isEmpty()
        && Set.of("TABLE_OR_VIEW_NOT_FOUND", "REQUIRES_SINGLE_PART_NAMESPACE")
            .contains(failure.errorClass());
  }

  LogicalPlan offerTo(AnalyzerHooks.NamedRule rule) {
    return EngineCode.call(
        "INTERNAL_ERROR", () -> "the rule " + rule.name(), () -> rule.rule().apply(node, this));
  }

  @Override
  public Option<Array<String>> tableName() {
    return node instanceof UnresolvedRelation relation
        ? Option.some(relation.nameParts())
        : Option.none();
  }

  @Override
  public Expression resolve(Expression unresolved) {
    Namespace row =
        node.children()
            .map(state::namespaceOf)
            .reduceLeftOption(Namespace::followedBy)
            .getOrElse(() -> Namespace.of(Array.empty()));
    return new ExpressionResolver(state, scope.withRow(row), Clause.ENGINE_NODE)
        .resolve(unresolved);
  }

  @Override
  public ColumnIds ids() {
    return state.ids();
  }

  @Override
  public QueryContext context() {
    return state.context();
  }

  @Override
  public Settings settings() {
    return state.coercion().settings();
  }
}
