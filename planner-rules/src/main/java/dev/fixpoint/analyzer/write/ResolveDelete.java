package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedDelete;
import dev.fixpoint.write.Delete;
import io.vavr.collection.Array;

/** Resolves DELETE against its table. */
public final class ResolveDelete extends AnalyzerRule<UnresolvedDelete> {
  public ResolveDelete() {
    super(UnresolvedDelete.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedDelete delete, QueryScope scope, AnalysisState state) {
    TargetTable target = TargetTable.find(delete.target(), scope, state);
    if (target == null) {
      return TargetTable.failed(delete, scope, state);
    }
    target.noteRead();
    target.needs(AccessControl.Kind.DELETE, Array.empty());
    return new Delete(
        target.withoutChecks(),
        WriteConditions.resolve(
            delete.condition(), Clause.WHERE, scope.withRow(target.names()), state));
  }
}
