package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.InlinedFunctions;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.scope.ViewFrame;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Values;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Analyzes the texts of SQL functions. */
public final class FunctionBodies {
  private FunctionBodies() {}

  /** The function's body, with columns of its declared types; null after a fault. */
  static InlinedFunctions.@Nullable Body of(
      StoredFunction function, Span use, QueryScope caller, AnalysisState state) {
    InlinedFunctions.Body body =
        state
            .inlined()
            .bodyOf(
                function,
                caller,
                state.access().isInPolicy(),
                () -> analyze(function, use, caller, state));
    state.inlined().spend(body.plan().size());
    return state.namespaceOf(body.plan()).isIncomplete() ? null : body;
  }

  /** The value of a parameter's default, or the stand-in of a fault. */
  static Expression defaultOf(
      StoredFunction function, String sql, Span use, QueryScope caller, AnalysisState state) {
    QueryScope scope = enter(function, use, caller, state);
    LogicalPlan plan =
        state.under(function.body().settings(), () -> read(function, selecting(sql), scope, state));
    state.inlined().spend(plan.size());
    return state.namespaceOf(plan).isIncomplete() ? Faults.failedExpression() : valueOf(plan);
  }

  /** What a scalar function returns, given the plan that selects its body. */
  public static Expression valueOf(LogicalPlan plan) {
    Expression value = onlyItem(plan);
    if (value == null) {
      throw new SqlException(
          "USER_DEFINED_FUNCTIONS.CANNOT_CONTAIN_COMPLEX_FUNCTIONS",
          "a scalar function can hold an aggregate, a window function or a generator only in a subquery");
    }
    // RETURN SELECT a + 1 needs no subquery.
    Expression selected =
        value instanceof Subquery subquery && subquery.kind() == Subquery.Kind.SCALAR
            ? onlyItem(subquery.plan())
            : null;
    return selected == null ? value : selected;
  }

  private static @Nullable Expression onlyItem(LogicalPlan plan) {
    return plan instanceof Project project
            && project.items().size() == 1
            && project.child() instanceof Values row
            && row.rowCount() == 1
            && row.output().isEmpty()
        ? project.items().head().expression()
        : null;
  }

  private static InlinedFunctions.Body analyze(
      StoredFunction function, Span use, QueryScope caller, AnalysisState state) {
    Array<Column> parameters =
        function.inputs().map(input -> state.ids().fresh(input.name(), input.type().inQueries()));
    QueryScope scope =
        enter(function, use, caller, state).withParameters(function.name().name(), parameters);
    String sql = function.givesRows() ? function.body().sql() : selecting(function.body().sql());
    return state.under(
        function.body().settings(),
        () ->
            new InlinedFunctions.Body(
                parameters, typed(function, read(function, sql, scope, state), state)));
  }

  /** In parentheses, an expression and a query are both a value. */
  private static String selecting(String value) {
    return "SELECT (\n" + value + "\n) AS result";
  }

  private static LogicalPlan read(
      StoredFunction function, String sql, QueryScope scope, AnalysisState state) {
    Source text = new Source("function " + function.name(), sql);
    state.notes().addViewText(text);
    int faultsBefore = state.faults().count();
    try {
      LogicalPlan plan = state.resolveText(state.settings().reader().parseQuery(text), scope);
      return state.faults().count() > faultsBefore || Faults.anyFailed(plan.output())
          ? state.failedPlan()
          : plan;
    } catch (SqlException e) {
      state.access().noteUnreadText();
      state.faults().report(e, new Span(text, 0, 0), scope);
      return state.failedPlan();
    }
  }

  private static LogicalPlan typed(StoredFunction function, LogicalPlan plan, AnalysisState state) {
    if (state.namespaceOf(plan).isIncomplete()) {
      return plan;
    }
    if (!function.givesRows()) {
      Expression result = cast(valueOf(plan), function.resultType(), state);
      return new Project(Array.of(state.ids().alias(result, "result")), Values.oneRow());
    }
    Array<StructField> fields = ((StructType) function.resultType()).fields();
    requireWidth(function.name(), fields.size(), plan.output().size());
    return new Project(
        plan.output()
            .zipWith(
                fields,
                (column, field) ->
                    state.ids().alias(cast(column, field.type(), state), field.name())),
        plan);
  }

  public static void requireWidth(TableName function, int declared, int given) {
    if (declared != given) {
      throw new SqlException(
          "USER_DEFINED_FUNCTIONS.RETURN_COLUMN_COUNT_MISMATCH",
          "`"
              + function
              + "` declares "
              + Counts.of(declared, "column")
              + ", but its query gives "
              + given);
    }
  }

  /** Arguments and results are cast as CAST would, which allows more than coercion does. */
  static Expression cast(Expression value, DataType type, AnalysisState state) {
    return value.type().equals(type) || Faults.hasFailed(value)
        ? value
        : state.coercion().cast(value, type);
  }

  private static QueryScope enter(
      StoredFunction function, Span use, QueryScope caller, AnalysisState state) {
    ViewFrame innermost = caller.view();
    if (innermost != null && innermost.depth() >= state.settings().limits().nesting()) {
      throw SqlException.limitExceeded(
          "functions and views are nested more than "
              + state.settings().limits().nesting()
              + " deep");
    }
    Deque<TableName> path = new ArrayDeque<>(List.of(function.name()));
    for (ViewFrame frame = innermost; frame != null; frame = frame.enclosing()) {
      path.addFirst(frame.view().name());
      if (frame.view() == function.body()) {
        throw new SqlException(
            "CYCLIC_FUNCTION_REFERENCE",
            "the function calls itself: " + Array.ofAll(path).mkString(" -> "));
      }
    }
    return caller.forFunction(function, use);
  }
}
