package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.expression.TableFunctions;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedLateralView;
import dev.fixpoint.unresolved.UnresolvedPlan;
import dev.fixpoint.unresolved.UnresolvedTableFunction;
import io.vavr.collection.Array;

/** Resolves a table function, which generates from one row without columns, and a LATERAL VIEW. */
public final class ResolveGenerate extends AnalyzerRule<UnresolvedPlan> {
  public ResolveGenerate() {
    super(UnresolvedPlan.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedPlan node, QueryScope scope, AnalysisState state) {
    if (node instanceof UnresolvedTableFunction call) {
      return TableFunctions.resolve(call, scope, state);
    }
    return node instanceof UnresolvedLateralView view ? lateralView(view, scope, state) : node;
  }

  private static LogicalPlan lateralView(
      UnresolvedLateralView view, QueryScope scope, AnalysisState state) {
    Namespace input = state.namespaceOf(view.child());
    if (!(TableFunctions.resolve(
            view.generator(),
            view.columnNames(),
            "UNSUPPORTED_GENERATOR",
            scope.withRow(input),
            state)
        instanceof GeneratorCall generator)) {
      return state.expose(view.child(), input.followedBy(Namespace.unknown()));
    }
    Array<Column> columns = TableFunctions.columnsOf(generator, view.columnNames(), state);
    Namespace generated =
        Namespace.of(columns.map(column -> Entry.of(column, view.alias().toArray())));
    return state.expose(
        new Generate(
            generator.withOuter(view.isOuter() || generator.isOuter()), columns, view.child()),
        input.followedBy(generated));
  }
}
