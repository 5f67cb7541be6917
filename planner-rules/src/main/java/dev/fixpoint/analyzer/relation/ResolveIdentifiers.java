package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.expression.ComputedNames;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedIdentifiers;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * Computes the names of a statement's IDENTIFIER clauses, and then parses and resolves it.
 *
 * <pre>SELECT * FROM IDENTIFIER(:schema || '.t')  →  SELECT * FROM sales.t</pre>
 */
public final class ResolveIdentifiers extends AnalyzerRule<UnresolvedIdentifiers> {
  public ResolveIdentifiers() {
    super(UnresolvedIdentifiers.class);
  }

  @Override
  protected LogicalPlan apply(
      UnresolvedIdentifiers statement, QueryScope scope, AnalysisState state) {
    Array<Option<String>> names =
        statement
            .expressions()
            .map(argument -> Option.of(ComputedNames.evaluate(argument, scope, state)));
    return names.exists(Option::isEmpty)
        ? state.failedPlan()
        : state.resolveText(statement.parseWith(names.map(Option::get)), scope);
  }
}
