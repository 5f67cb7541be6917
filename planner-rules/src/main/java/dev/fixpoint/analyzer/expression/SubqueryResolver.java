package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.type.DataType;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedSubquery;
import io.vavr.collection.Array;

/** Resolves a subquery in the scope of the clause that holds it, and checks its columns. */
final class SubqueryResolver {
  private SubqueryResolver() {}

  static Expression resolve(UnresolvedSubquery written, ExpressionResolver resolver) {
    AnalysisState state = resolver.state();
    Array<Expression> operands = written.operands().map(resolver::operand);
    LogicalPlan plan = state.asQuery(state.resolve(written.plan(), resolver.scope().forSubquery()));
    if (resolver.names().isInLambda() || resolver.clause() == Clause.STANDALONE) {
      throw SqlException.unsupported(
          "a subquery in " + (resolver.names().isInLambda() ? "a lambda" : resolver.clause()));
    }
    if (written.kind() == Subquery.Kind.EXISTS) {
      return Subquery.exists(plan);
    }
    if (state.namespaceOf(plan).isIncomplete() || Faults.anyFailed(operands)) {
      return Faults.failedExpression();
    }
    if (written.kind() == Subquery.Kind.IN) {
      return in(isRow(written, operands) ? operands.get(0).children() : operands, plan, state);
    }
    if (plan.output().size() != 1) {
      throw new SqlException(
          "INVALID_SUBQUERY_EXPRESSION",
          "a subquery that is a value must have 1 column, not " + plan.output().size());
    }
    return Subquery.scalar(plan);
  }

  /** As in Spark, {@code struct(a, b)} is a row of values, but {@code named_struct} one value. */
  private static boolean isRow(UnresolvedSubquery written, Array<Expression> operands) {
    return operands.size() == 1
        && operands.get(0).is(Operator.MAKE_STRUCT)
        && !(written.operands().get(0) instanceof UnresolvedFunction call
            && call.name().equalsIgnoreCase("named_struct"));
  }

  private static Expression in(Array<Expression> operands, LogicalPlan plan, AnalysisState state) {
    Array<Column> columns = plan.output();
    if (operands.size() != columns.size()) {
      throw new SqlException(
          "DATATYPE_MISMATCH",
          "IN compares "
              + Counts.of(operands.size(), "value")
              + " with a subquery of "
              + Counts.of(columns.size(), "column"));
    }
    if (Faults.anyFailed(columns)) {
      return Faults.failedExpression();
    }
    Array<DataType> types =
        operands.zipWith(
            columns, (operand, column) -> comparisonType(operand.type(), column.type(), state));
    return new Subquery(
        Subquery.Kind.IN,
        operands.zipWith(types, state.coercion()::cast),
        ColumnCasts.to(types, plan, state.ids(), state.coercion()));
  }

  private static DataType comparisonType(DataType left, DataType right, AnalysisState state) {
    return state
        .coercion()
        .special()
        .commonTypeByPosition(Array.of(left, right))
        .filter(DataType::isOrderable)
        .getOrElseThrow(
            () ->
                new SqlException(
                    "DATATYPE_MISMATCH",
                    "IN cannot compare " + left + " with a subquery's " + right));
  }
}
