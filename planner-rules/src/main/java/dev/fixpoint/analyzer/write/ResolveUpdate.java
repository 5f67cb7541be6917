package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedUpdate;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.Update;
import io.vavr.collection.Array;

/** Resolves UPDATE against its table, and aligns the assignments with the table's columns. */
public final class ResolveUpdate extends AnalyzerRule<UnresolvedUpdate> {
  public ResolveUpdate() {
    super(UnresolvedUpdate.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedUpdate update, QueryScope scope, AnalysisState state) {
    TargetTable target = TargetTable.find(update.target(), scope, state);
    if (target == null) {
      return TargetTable.failed(update, scope, state);
    }
    target.noteRead();
    QueryScope row = scope.withRow(target.names());
    RowValues values = new RowValues(target, false, state);
    update.assignments().forEach(assignment -> values.add(assignment, row));
    Expression condition = WriteConditions.resolve(update.condition(), Clause.WHERE, row, state);
    Array<Assignment> assignments = values.finish(update.span());
    return new Update(target.withChecks(), assignments, condition);
  }
}
