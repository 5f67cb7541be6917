package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;

/** Matches the column list of an alias or a CTE with the columns that it renames. */
final class ColumnLists {
  private ColumnLists() {}

  /**
   * One column for each name. If they do not pair up, that is reported, and all have the error
   * type.
   */
  static Array<Column> match(
      Array<String> names,
      Namespace columns,
      String errorClass,
      Span span,
      QueryScope scope,
      AnalysisState state) {
    Array<Entry> visible = columns.visible();
    if (!columns.isIncomplete() && visible.size() == names.size()) {
      return visible.map(Entry::column);
    }
    if (!columns.isIncomplete()) {
      state
          .faults()
          .report(
              errorClass,
              "the list has "
                  + Counts.of(names.size(), "name")
                  + " for "
                  + Counts.of(visible.size(), "column"),
              span,
              scope);
    }
    return names.map(name -> state.ids().fresh(name, DataTypes.ERROR));
  }

  /** The namespace of columns under new names. The columns are only patterns for fresh ones. */
  static Namespace renamed(Array<Column> columns, Array<String> names) {
    return Namespace.of(
        columns.zipWith(
            names,
            (column, name) -> Entry.unqualified(new Column(column.id(), name, column.type()))));
  }
}
