package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedMultiInsert;
import dev.fixpoint.write.MultiInsert;
import dev.fixpoint.write.Write;

/** Joins the resolved branches of {@code FROM t INSERT … INSERT …} into one statement. */
public final class ResolveMultiInsert extends AnalyzerRule<UnresolvedMultiInsert> {
  public ResolveMultiInsert() {
    super(UnresolvedMultiInsert.class);
  }

  @Override
  protected LogicalPlan apply(
      UnresolvedMultiInsert inserts, QueryScope scope, AnalysisState state) {
    // A branch that failed has a stand-in in its place.
    return new MultiInsert(inserts.children().flatMap(Write::allIn));
  }
}
