package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.WriteRequests;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.unresolved.NewName;
import dev.fixpoint.write.CreateMode;
import io.vavr.collection.Array;

/** Completes the name of a new table or view, and notes the rights that making it takes. */
final class NewEntries {
  private NewEntries() {}

  static TableName nameOf(NewName written, AnalysisState state) {
    TableName name = written.complete(state.context().catalog(), state.context().schema());
    WriteRequests requests = state.access().writes();
    requests.add(AccessControl.Kind.CREATE, name, Array.empty(), written.span());
    boolean mayReplace =
        written.mode() == CreateMode.REPLACE || written.mode() == CreateMode.CREATE_OR_REPLACE;
    if (mayReplace && state.access().isControlled()) {
      state
          .catalogs()
          .find(name.parts(), QueryScope.ROOT)
          .filter(old -> isSame(old.name(), name, state))
          .forEach(
              old ->
                  requests.add(AccessControl.Kind.DROP, old.name(), Array.empty(), written.span()));
    }
    return name;
  }

  static boolean isSame(TableName first, TableName second, AnalysisState state) {
    return first.parts().corresponds(second.parts(), state.settings()::sameName);
  }
}
