package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.OtherColumns;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.scope.ViewFrame;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Analyzes a view's text, once for each query, and gives each use its own copy. */
final class Views {
  /** A larger view is shared as a CTE, since copies of views on views would grow exponentially. */
  private static final int MOST_NODES_TO_COPY = 2_000;

  /** A nondeterministic view cannot be shared, so one that doubles is refused. */
  private static final int MOST_NODES_TO_REPEAT = 100_000;

  private Views() {}

  static LogicalPlan expand(View view, Span use, QueryScope scope, AnalysisState state) {
    LogicalPlan template = state.views().templateOf(view);
    if (template != null) {
      if (template.size() > MOST_NODES_TO_REPEAT) {
        throw SqlException.limitExceeded(
            "the view "
                + view.name()
                + " is used again, and expands to more than "
                + MOST_NODES_TO_REPEAT
                + " nodes");
      }
      LogicalPlan copy = Renumbering.copy(template, state.ids());
      state.usage().handOnLengths(template.output(), copy.output());
      return state.expose(copy, state.namespaceOf(template).over(copy.output()));
    }
    requireNoCycle(view, scope, state);
    int faultsBefore = state.faults().count();
    LogicalPlan query =
        state.under(view.settings(), () -> analyze(view, scope.forView(view, use), state));
    LogicalPlan plan =
        state.faults().count() > faultsBefore
            ? state.failedPlan()
            : behindBarrier(withOwnColumns(view, query, state), state);

    if (plan.size() > MOST_NODES_TO_COPY && plan.isDeterministic()) {
      LogicalPlan shared = state.views().share(view, plan, state.ids());
      state.usage().handOnLengths(plan.output(), shared.output());
      plan = shared;
    }
    state.views().remember(view, plan);
    return plan;
  }

  private static LogicalPlan behindBarrier(LogicalPlan plan, AnalysisState state) {
    return state.access().isControlled() && hidesSomething(plan) ? new Barrier(plan) : plan;
  }

  /** A view that only picks columns hides nothing that an expression above it could see. */
  private static boolean hidesSomething(LogicalPlan plan) {
    LogicalPlan node = plan;
    while (node instanceof SubqueryAlias
        || (node instanceof Project project
            && project.items().forAll(item -> item.expression() instanceof Column))) {
      node = node.children().head();
    }
    return !(node instanceof Relation || node instanceof Barrier);
  }

  private static LogicalPlan analyze(View view, QueryScope scope, AnalysisState state) {
    Source text = new Source("view " + view.name(), view.sql());
    state.notes().addViewText(text);
    try {
      return state.resolveText(state.settings().reader().parseQuery(text), scope);
    } catch (SqlException e) {
      state.access().noteUnreadText();
      state.faults().report(e, new Span(text, 0, 0), scope);
      return state.failedPlan();
    }
  }

  private static void requireNoCycle(View view, QueryScope scope, AnalysisState state) {
    ViewFrame innermost = scope.view();
    if (innermost != null && innermost.depth() >= state.settings().limits().nesting()) {
      throw SqlException.limitExceeded(
          "views are nested more than " + state.settings().limits().nesting() + " deep");
    }
    if (state.views().begin(view)) {
      return;
    }
    Deque<TableName> path = new ArrayDeque<>(List.of(view.name()));
    for (ViewFrame frame = innermost; frame != null; frame = frame.enclosing()) {
      path.addFirst(frame.view().name());
      if (frame.view() == view) {
        throw new SqlException(
            "RECURSIVE_VIEW", "the view refers to itself: " + Array.ofAll(path).mkString(" -> "));
      }
    }
  }

  /**
   * The view's columns have ids of their own, so that reading one is told apart from reading its
   * source.
   */
  private static LogicalPlan withOwnColumns(View view, LogicalPlan query, AnalysisState state) {
    Array<Column> given = query.output();
    Array<View.ViewColumn> declared =
        view.columns()
            .filter(fixed -> !takesAllFromQuery(view, fixed))
            .getOrElse(
                () ->
                    given.map(
                        column ->
                            new View.ViewColumn(column.name(), column.name(), column.type())));

    NameIndex index = new NameIndex(given.map(Column::name));
    Map<String, Integer> lastTaken = new HashMap<>();
    List<Alias> items = new ArrayList<>();
    for (View.ViewColumn column : declared) {
      int position =
          lastTaken.compute(
              NameIndex.fold(column.queryName()),
              (name, last) -> last == null ? index.first(name) : index.next(last));
      if (position < 0) {
        throw new SqlException(
            "INCOMPATIBLE_VIEW_SCHEMA_CHANGE",
            "the query of view "
                + view.name()
                + " no longer has the column `"
                + column.queryName()
                + "`");
      }
      Alias item =
          state.ids().alias(asDeclared(given.get(position), column, view, state), column.name());
      state.usage().rename(given.get(position), item.column());
      items.add(item);
    }
    return new Project(Array.ofAll(items), query);
  }

  /** A view that gives its columns names of its own keeps them, and only their types evolve. */
  private static boolean takesAllFromQuery(View view, Array<View.ViewColumn> fixed) {
    boolean isOpen = fixed.exists(column -> column.type() instanceof OtherColumns);
    return (isOpen || view.schemaMode() == View.SchemaMode.EVOLUTION)
        && fixed.forAll(column -> column.name().equals(column.queryName()));
  }

  private static Expression asDeclared(
      Column value, View.ViewColumn column, View view, AnalysisState state) {
    View.SchemaMode mode = view.schemaMode();
    if (mode == View.SchemaMode.EVOLUTION
        || mode == View.SchemaMode.TYPE_EVOLUTION
        || value.type().equals(column.type())) {
      return value;
    }
    if (mode == View.SchemaMode.BINDING && !upcasts(value, column.type(), state)) {
      throw new SqlException(
          "CANNOT_UP_CAST_DATATYPE",
          "the column `"
              + column.name()
              + "` of view "
              + view.name()
              + " is "
              + column.type()
              + ", but its query now gives "
              + value.type());
    }
    // As in Spark, a value that no longer fits the column is an error in any mode.
    return state.coercion().checkingErrors().cast(value, column.type());
  }

  private static boolean upcasts(Column value, DataType type, AnalysisState state) {
    return state.coercion().special().widens(value.type(), type)
        || (type.is(TypeKind.STRING) && value.type().depth() == type.depth());
  }
}
