package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;

/**
 * Moves a generator out of the select list, before any window function that it does not need.
 *
 * <pre>Select([a, explode(xs) AS x], t)  →  Select([a, x], Generate(explode(xs) AS [x], t))</pre>
 */
public final class ExtractGenerator extends AnalyzerRule<BoundSelect> {
  public ExtractGenerator() {
    super(BoundSelect.class);
  }

  @Override
  protected LogicalPlan apply(BoundSelect select, QueryScope scope, AnalysisState state) {
    SelectParts parts = select.remaining();
    if (parts.generators().isEmpty()) {
      return select;
    }
    GeneratorCall generator = (GeneratorCall) parts.generators().head();
    if (generator.contains(Trait.WINDOW_CALL)
        || generator.references().intersects(SelectAliases.computedLate(parts))) {
      return select;
    }
    BoundSelect ready = SelectAliases.compute(generator.references(), select);
    return ResolveAggregateFunctions.applyHavingIfReady(
        ready.above(
            new Generate(generator, parts.generated().head(), ready.input()),
            ready.remaining().withoutGenerator(0)));
  }
}
