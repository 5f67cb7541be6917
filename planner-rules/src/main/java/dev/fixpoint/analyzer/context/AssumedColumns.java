package dev.fixpoint.analyzer.context;

import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashSet;
import java.util.Set;

/** Asks for the columns that a statement expects of assumed tables. See {@link OtherColumns}. */
public final class AssumedColumns {
  private static final int LONGEST_QUALIFIER = 3;

  private AssumedColumns() {}

  /** Asks for a name that a row lacks. False if no assumed table can supply it there. */
  public static boolean request(Namespace row, Array<String> parts, AnalysisState state) {
    if (state.catalogs().assumptions().isEmpty() || row.isIncomplete()) {
      return false;
    }
    for (int length = Math.min(parts.size() - 1, LONGEST_QUALIFIER); length > 0; length--) {
      Array<Entry> qualified = row.qualifiedBy(parts.take(length), state.caseSensitive());
      if (!qualified.isEmpty()) {
        return request(qualified.map(Entry::column), parts.get(length), state);
      }
    }
    return request(row.entries().map(Entry::column), parts.head(), state);
  }

  private static boolean request(Array<Column> row, String name, AnalysisState state) {
    Array<TableName> tables =
        row.filter(OtherColumns::isMarker)
            .map(marker -> ((OtherColumns) marker.type()).table())
            .distinct();
    if (!tables.isEmpty()) {
      state
          .catalogs()
          .assumptions()
          .forEach(all -> all.requestColumn(tables.head(), name, tables.size() > 1));
    }
    return !tables.isEmpty();
  }

  public static boolean hasMarker(LogicalPlan query) {
    return query.output().exists(OtherColumns::isMarker);
  }

  /**
   * Makes a query with a star over an assumed table fill the named positions. Nothing tells the
   * order of that table's columns, so they go by name; the items around the star go by position.
   *
   * <pre>INSERT INTO t (a, b, c) SELECT 1, * FROM u  →  … SELECT 1, u.b, u.c FROM u</pre>
   */
  public static LogicalPlan filling(Array<String> names, LogicalPlan query, AnalysisState state) {
    Array<Column> given = query.output();
    Array<Column> star = starIn(given);
    if (star.isEmpty()) {
      return query;
    }
    Array<Column> before = given.takeUntil(star.head()::equals);
    Array<Column> after = given.drop(before.size() + star.size());
    Array<Column> chosen = Array.empty();
    for (String name : names.drop(before.size()).dropRight(after.size())) {
      Option<Column> found = star.find(column -> state.settings().sameName(column.name(), name));
      if (found.isEmpty()) {
        request(star, name, state);
      }
      chosen = chosen.appendAll(found);
    }
    return new Project(before.appendAll(chosen.distinct()).appendAll(after), query);
  }

  /** The inputs of a set operation, with the same columns wherever a star leaves them open. */
  public static Array<LogicalPlan> aligned(Array<LogicalPlan> inputs, AnalysisState state) {
    if (state.catalogs().assumptions().isEmpty() || !inputs.exists(AssumedColumns::hasMarker)) {
      return inputs;
    }
    Array<String> names =
        inputs
            .find(input -> !hasMarker(input))
            .map(input -> input.output().map(Column::name))
            .getOrElse(() -> namesInAny(inputs));
    return inputs.map(input -> filling(names, input, state));
  }

  private static Array<String> namesInAny(Array<LogicalPlan> inputs) {
    Array<Column> first = inputs.head().output();
    Array<Column> star = starIn(first);
    int start = first.indexOf(star.head());
    Array<String> named =
        inputs
            .flatMap(input -> starIn(input.output()))
            .reject(OtherColumns::isMarker)
            .map(Column::name)
            .distinctBy(NameIndex::fold);
    return first
        .take(start)
        .map(Column::name)
        .appendAll(named)
        .append(OtherColumns.NAME)
        .appendAll(first.drop(start + star.size()).map(Column::name));
  }

  /** The columns from the first that a star over an assumed table has given to the last. */
  private static Array<Column> starIn(Array<Column> columns) {
    int start = columns.indexWhere(OtherColumns::isMarker);
    if (start < 0) {
      return Array.empty();
    }
    OtherColumns others = (OtherColumns) columns.get(start).type();
    Set<String> seen = new HashSet<>();
    while (start > 0
        && others.follows(columns.get(start - 1).name())
        && seen.add(columns.get(start - 1).name())) {
      start--;
    }
    return columns.slice(start, columns.lastIndexWhere(OtherColumns::isMarker) + 1);
  }

  /** A query whose rows are to be stored, with one marker for all its assumed tables. */
  public static LogicalPlan withOneMarker(LogicalPlan query, AnalysisState state) {
    Array<Column> markers = query.output().filter(OtherColumns::isMarker);
    if (markers.size() < 2) {
      return query;
    }
    Expression all = OpaqueCalls.scalar("columns", Array.narrow(markers), markers.head().type());
    return new Project(
        query
            .output()
            .removeAll(markers.tail())
            .<NamedExpression>map(
                column ->
                    column.equals(markers.head())
                        ? state.ids().alias(all, OtherColumns.NAME)
                        : column),
        query);
  }
}
