package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.AssumedColumns;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.ColumnCasts;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.select.ResolveSelectList;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedSetOperation;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives the inputs of a set operation one type for each column, and the result columns of its own.
 *
 * <pre>(int) UNION (bigint)  →  Distinct(Union(Project([cast(… as bigint)], …), …))</pre>
 */
public final class WidenSetOperationTypes extends AnalyzerRule<UnresolvedSetOperation> {
  public WidenSetOperationTypes() {
    super(UnresolvedSetOperation.class);
  }

  @Override
  protected LogicalPlan apply(
      UnresolvedSetOperation operation, QueryScope scope, AnalysisState state) {
    Array<LogicalPlan> inputs =
        AssumedColumns.aligned(operation.children().map(state::asQuery), state);
    if (inputs.exists(input -> state.namespaceOf(input).isIncomplete())) {
      return inputs.head();
    }
    requireSameWidth(inputs, operation);
    Array<DataType> types =
        Array.tabulate(
            inputs.head().output().size(),
            position -> commonType(inputs, position, operation, state));
    if (types.contains(DataTypes.ERROR)
        || inputs.exists(input -> Faults.anyFailed(input.output()))) {
      Array<Column> columns = columnsOf(inputs.head(), types, state);
      return state.expose(Values.empty(columns), state.namespaceOf(inputs.head()).over(columns));
    }
    LogicalPlan plan = combine(operation, widened(inputs, types, state), types, state);
    state.usage().handOnLengths(inputs.head().output(), plan.output());
    return state.expose(plan, state.namespaceOf(inputs.head()).over(plan.output()));
  }

  static void requireSameWidth(Array<LogicalPlan> inputs, UnresolvedSetOperation operation) {
    int width = inputs.head().output().size();
    int odd = inputs.indexWhere(input -> input.output().size() != width);
    if (odd >= 0) {
      throw new SqlException(
          "NUM_COLUMNS_MISMATCH",
          "the first input of "
              + operation.type()
              + " has "
              + Counts.of(width, "column")
              + ", but input "
              + (odd + 1)
              + " has "
              + inputs.get(odd).output().size());
    }
  }

  /**
   * With ANSI mode off an input goes through the type of each operation above it, because that
   * shows in a string: {@code 1 UNION 1.5 UNION 'a'} has '1.0'.
   */
  private static Array<LogicalPlan> widened(
      Array<LogicalPlan> inputs, Array<DataType> types, AnalysisState state) {
    Coercion coercion = state.coercion();
    if (!coercion.special().followsHive()) {
      return inputs.map(input -> ColumnCasts.to(types, input, state.ids(), coercion));
    }
    List<LogicalPlan> widened = new ArrayList<>(List.of(inputs.head()));
    Array<DataType> reached = inputs.head().output().map(Column::type);
    for (LogicalPlan input : inputs.tail()) {
      Array<DataType> next =
          reached.zipWith(
              input.output(),
              (type, column) ->
                  coercion
                      .special()
                      .commonTypeByPosition(Array.of(type, column.type()))
                      .getOrElse(type));
      if (!next.equals(reached)) {
        widened.replaceAll(earlier -> ColumnCasts.to(next, earlier, state.ids(), coercion));
      }
      widened.add(ColumnCasts.to(next, input, state.ids(), coercion));
      reached = next;
    }
    return Array.ofAll(widened);
  }

  private static LogicalPlan combine(
      UnresolvedSetOperation operation,
      Array<LogicalPlan> inputs,
      Array<DataType> types,
      AnalysisState state) {
    if (operation.type() == UnresolvedSetOperation.Type.UNION) {
      Union union = new Union(inputs, columnsOf(inputs.head(), types, state));
      return operation.isAll() ? union : ResolveSelectList.distinct(union);
    }
    ResolveSelectList.requireComparable(inputs.head().output());
    SetOperation.Type type =
        operation.type() == UnresolvedSetOperation.Type.INTERSECT
            ? SetOperation.Type.INTERSECT
            : SetOperation.Type.EXCEPT;
    return inputs.reduceLeft(
        (left, right) ->
            new SetOperation(type, operation.isAll(), left, right, columnsOf(left, types, state)));
  }

  private static Array<Column> columnsOf(
      LogicalPlan first, Array<DataType> types, AnalysisState state) {
    return first.output().zipWith(types, (column, type) -> state.ids().fresh(column.name(), type));
  }

  private static DataType commonType(
      Array<LogicalPlan> inputs,
      int position,
      UnresolvedSetOperation operation,
      AnalysisState state) {
    DataType common = inputs.head().output().get(position).type();
    for (int i = 1; i < inputs.size(); i++) {
      DataType next = inputs.get(i).output().get(position).type();
      if (common.is(TypeKind.ERROR) || next.is(TypeKind.ERROR)) {
        return DataTypes.ERROR;
      }
      Option<DataType> both =
          common.equals(next)
              ? Option.some(common)
              : state.coercion().special().commonTypeByPosition(Array.of(common, next));
      if (both.isEmpty()) {
        throw new SqlException(
            "INCOMPATIBLE_COLUMN_TYPE",
            "column "
                + (position + 1)
                + " of "
                + operation.type()
                + " is "
                + common
                + ", but in input "
                + (i + 1)
                + " it is "
                + next);
      }
      common = both.get();
    }
    return common;
  }
}
