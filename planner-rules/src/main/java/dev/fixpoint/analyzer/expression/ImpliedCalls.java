package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.CallSite;
import io.vavr.collection.Array;

/** Binds the built-ins that a query implies without naming them, with the query's coercion. */
public final class ImpliedCalls {
  private ImpliedCalls() {}

  public static Expression bind(
      String name, Array<Expression> operands, QueryScope scope, AnalysisState state) {
    CallSite call = CallSite.of(name, operands, new BindingContext(state, scope));
    return Builtins.table().lookup(name).get().bind(CharPadding.apply(call, state.usage()));
  }
}
