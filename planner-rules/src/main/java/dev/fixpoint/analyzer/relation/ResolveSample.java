package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedSample;

/**
 * Samples rows by chance.
 *
 * <pre>x TABLESAMPLE (10 PERCENT)  →  Filter(rand() &lt; 0.1, x)</pre>
 */
public final class ResolveSample extends AnalyzerRule<UnresolvedSample> {
  public ResolveSample() {
    super(UnresolvedSample.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedSample sample, QueryScope scope, AnalysisState state) {
    Expression draw =
        sample.seed().isEmpty()
            ? Builtins.call("rand")
            : Builtins.call("rand", Literal.of((long) sample.seed().get()));
    return new Filter(
        Expressions.compare(Operator.LESS, draw, Literal.of(sample.fraction())), sample.child());
  }
}
