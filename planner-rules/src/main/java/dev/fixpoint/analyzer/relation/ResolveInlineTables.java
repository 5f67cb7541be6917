package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Values;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.unresolved.UnresolvedOneRow;
import dev.fixpoint.unresolved.UnresolvedPlan;
import dev.fixpoint.unresolved.UnresolvedValues;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Resolves VALUES, whose columns get the common type of their cells. */
public final class ResolveInlineTables extends AnalyzerRule<UnresolvedPlan> {
  public ResolveInlineTables() {
    super(UnresolvedPlan.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedPlan node, QueryScope scope, AnalysisState state) {
    if (node instanceof UnresolvedOneRow) {
      return Values.oneRow();
    }
    if (!(node instanceof UnresolvedValues values)) {
      return node;
    }
    ExpressionResolver resolver = new ExpressionResolver(state, scope, Clause.VALUES);
    Array<Array<Expression>> rows =
        Array.tabulate(values.rowCount(), row -> values.row(row).map(cell -> cell(cell, resolver)));
    Array<Column> columns =
        Array.tabulate(
            values.columnNames().size(),
            position ->
                column(
                    values.columnNames().get(position), rows.map(row -> row.get(position)), state));
    if (Faults.anyFailed(columns)) {
      return Values.empty(columns);
    }
    return Values.of(
        columns,
        rows.map(
            row ->
                row.zipWith(
                    columns, (cell, column) -> state.coercion().cast(cell, column.type()))));
  }

  private static Expression cell(Expression written, ExpressionResolver resolver) {
    Expression value = resolver.resolve(written);
    return value.isDeterministic()
        ? value
        : resolver.fail("INVALID_INLINE_TABLE", "a cell of VALUES must be deterministic", written);
  }

  private static Column column(String name, Array<Expression> cells, AnalysisState state) {
    if (Faults.anyFailed(cells)) {
      return state.ids().fresh(name, DataTypes.ERROR);
    }
    Array<DataType> types = cells.map(Expression::type).distinct();
    Option<DataType> common = state.coercion().special().commonTypeKeepingStrings(types);
    return state
        .ids()
        .fresh(
            name,
            common.getOrElseThrow(
                () ->
                    new SqlException(
                        "INVALID_INLINE_TABLE",
                        "the column `" + name + "` mixes " + types.mkString(" and "))));
  }
}
