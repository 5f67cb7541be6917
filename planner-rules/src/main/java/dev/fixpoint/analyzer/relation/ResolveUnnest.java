package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.expression.TableFunctions;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Values;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedTableFunction;
import dev.fixpoint.unresolved.UnresolvedUnnest;
import io.vavr.collection.Array;
import java.util.List;

/**
 * Turns UNNEST into a generator. Several arrays stand side by side, and NULL pads the shorter ones.
 *
 * <pre>UNNEST(xs, ys) WITH ORDINALITY
 *   →  Project([e.xs, e.ys, pos + 1], Generate(posexplode(arrays_zip(xs, ys)) AS [pos, e]))</pre>
 */
public final class ResolveUnnest extends AnalyzerRule<UnresolvedUnnest> {
  public ResolveUnnest() {
    super(UnresolvedUnnest.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedUnnest unnest, QueryScope scope, AnalysisState state) {
    if (!unnest.isWithOrdinality() && state.settings().functions().lookup("unnest").isDefined()) {
      return new UnresolvedTableFunction(Array.of("unnest"), unnest.expressions(), unnest.span());
    }
    ExpressionResolver resolver = new ExpressionResolver(state, scope, Clause.FROM);
    Array<Expression> arrays = unnest.expressions().map(written -> array(written, resolver));
    if (Faults.anyFailed(arrays)) {
      return state.failedPlan();
    }

    Expression rows =
        arrays.size() == 1
            ? arrays.head()
            : Builtins.call(
                "arrays_zip",
                arrays.map(ResolveUnnest::emptyIfNull).toJavaArray(Expression[]::new));
    GeneratorCall generator =
        (GeneratorCall) Builtins.call(unnest.isWithOrdinality() ? "posexplode" : "explode", rows);
    Array<Column> generated = TableFunctions.columnsOf(generator, Array.empty(), state);

    Column element = generated.last();
    Array<NamedExpression> items =
        arrays.size() == 1
            ? Array.of(element)
            : Array.tabulate(
                arrays.size(), i -> state.ids().alias(Expressions.field(element, i), "col" + i));
    if (unnest.isWithOrdinality()) {
      items =
          items.append(
              state
                  .ids()
                  .alias(Builtins.call("+", generated.head(), Literal.of(1L)), "ordinality"));
    }
    return new Project(items, new Generate(generator, generated, Values.oneRow()));
  }

  private static Expression array(Expression written, ExpressionResolver resolver) {
    Expression value = resolver.resolve(written);
    return Faults.hasFailed(value) || value.type().is(TypeKind.ARRAY)
        ? value
        : resolver.fail("DATATYPE_MISMATCH", "UNNEST takes arrays, not " + value.type(), written);
  }

  private static Expression emptyIfNull(Expression array) {
    return Expressions.coalesce(Array.of(array, new Literal(List.of(), array.type())));
  }
}
