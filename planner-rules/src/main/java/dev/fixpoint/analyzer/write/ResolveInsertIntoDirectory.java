package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedInsertIntoDirectory;
import dev.fixpoint.write.InsertIntoDirectory;
import io.vavr.collection.Array;

/** Resolves INSERT OVERWRITE DIRECTORY, whose files have the query's own columns. */
public final class ResolveInsertIntoDirectory extends AnalyzerRule<UnresolvedInsertIntoDirectory> {
  public ResolveInsertIntoDirectory() {
    super(UnresolvedInsertIntoDirectory.class);
  }

  @Override
  protected LogicalPlan apply(
      UnresolvedInsertIntoDirectory insert, QueryScope scope, AnalysisState state) {
    TableName path = TableName.temporary(insert.directory().path());
    state.access().writes().add(AccessControl.Kind.EXPORT, path, Array.empty(), insert.span());
    return new InsertIntoDirectory(insert.directory(), state.asQuery(insert.child()));
  }
}
