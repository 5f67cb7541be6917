package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.AssumedColumns;
import dev.fixpoint.analyzer.context.Usage;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedCreateView;
import dev.fixpoint.write.CreateView;
import io.vavr.collection.Array;
import java.util.HashSet;
import java.util.Set;

/** Defines the view of CREATE VIEW: its text, the columns that it has now, and its settings. */
public final class ResolveCreateView extends AnalyzerRule<UnresolvedCreateView> {
  public ResolveCreateView() {
    super(UnresolvedCreateView.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedCreateView create, QueryScope scope, AnalysisState state) {
    TableName name = NewEntries.nameOf(create.name(), state);
    LogicalPlan query = AssumedColumns.withOneMarker(state.asQuery(create.child()), state);
    if (state.faults().count() > 0) {
      return state.failedPlan();
    }
    checkUses(name, create.name().isTemporary(), state);
    View view =
        View.of(name, create.definition().sql())
            .withDefaults(state.context().catalog(), state.context().schema())
            .withSettings(state.coercion().settings())
            .withSchemaMode(create.definition().schemaMode())
            .withProperties(create.definition().properties())
            .withColumns(
                columnNames(create, query.output(), state)
                    .zipWith(
                        query.output(),
                        (own, column) -> new View.ViewColumn(own, column.name(), column.type())));
    return new CreateView(view, create.name().mode(), query);
  }

  private static Array<String> columnNames(
      UnresolvedCreateView create, Array<Column> output, AnalysisState state) {
    Array<String> listed = create.definition().columnNames();
    Array<String> names = listed.isEmpty() ? output.map(Column::name) : listed;
    if (names.size() != output.size()) {
      throw new SqlException(
          "CREATE_VIEW_COLUMN_ARITY_MISMATCH",
          "the view names "
              + Counts.of(names.size(), "column")
              + ", but its query gives "
              + output.size());
    }
    if (listed.isEmpty() && !create.name().isTemporary()) {
      for (Column unnamed : output.find(state.usage()::hasMadeUpName)) {
        throw new SqlException(
            "CREATE_PERMANENT_VIEW_WITHOUT_ALIAS",
            "`" + unnamed.name() + "` needs an alias in a view that is not temporary");
      }
    }
    Set<String> seen = new HashSet<>();
    for (String column : names) {
      if (!seen.add(state.caseSensitive() ? column : NameIndex.fold(column))) {
        throw new SqlException(
            "COLUMN_ALREADY_EXISTS", "there are two columns named `" + column + "`");
      }
    }
    return names;
  }

  private static void checkUses(TableName view, boolean isTemporary, AnalysisState state) {
    if (!state.notes().parameters().isEmpty()) {
      throw SqlException.unsupported("a parameter in a view");
    }
    if (!isTemporary) {
      state.notes().variables().forEach(variable -> requireStored(TableName.temporary(variable)));
      // An external function that was only named may be one that the cluster has for good.
      state
          .inlined()
          .used()
          .reject(StoredFunction::isExternal)
          .forEach(function -> requireStored(function.name()));
    }
    for (Usage.Use use : state.usage().uses()) {
      TableName used = use.entry().name();
      if (NewEntries.isSame(used, view, state)) {
        throw new SqlException(
            "RECURSIVE_VIEW", "the view `" + view + "` would be defined by itself");
      }
      if (!isTemporary) {
        requireStored(used);
      }
    }
  }

  private static void requireStored(TableName used) {
    if (used.catalog().isEmpty()) {
      throw new SqlException(
          "INVALID_TEMP_OBJ_REFERENCE",
          "a view that is not temporary cannot use `" + used + "`, which is");
    }
  }
}
