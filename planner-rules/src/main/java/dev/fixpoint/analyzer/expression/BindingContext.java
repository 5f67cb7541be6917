package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.function.CallContext;
import dev.fixpoint.type.DataType;

/** What a function can ask of the analyzer while it binds a call without lambdas or names. */
class BindingContext implements CallContext {
  private final AnalysisState state;
  private final QueryScope scope;

  BindingContext(AnalysisState state, QueryScope scope) {
    this.state = state;
    this.scope = scope;
  }

  @Override
  public final Coercion coercion() {
    return state.coercion();
  }

  @Override
  public final DataType parseSchema(String text) {
    return detached().parseSchema(text);
  }

  @Override
  public final CallContext detached() {
    return new DetachedContext(
        coercion(), state.settings().reader(), currentUser(), currentCatalog(), currentSchema());
  }

  @Override
  public final String currentUser() {
    return state.context().user();
  }

  @Override
  public final String currentCatalog() {
    return state.catalogs().defaultCatalog(scope);
  }

  @Override
  public final String currentSchema() {
    return state.catalogs().defaultSchema(scope);
  }
}
