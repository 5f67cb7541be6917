package dev.fixpoint.analyzer.policy;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.Policy;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.BiFunction;

/** Resolves the SQL of one table's policy. Its text is never shown to the user. */
final class PolicyText {
  private final TableName table;
  private final Policy policy;
  private final Span use;
  private final QueryScope scope;
  private final AnalysisState state;

  /** A fault in the policy is reported at the table's use, in that scope. */
  PolicyText(TableName table, Policy policy, Span use, QueryScope scope, AnalysisState state) {
    this.table = table;
    this.policy = policy;
    this.use = use;
    this.scope = scope;
    this.state = state;
  }

  /** The row filter over columns with the table's names; FALSE if it has a fault. */
  Expression rowFilter(Array<Column> row) {
    return And.of(
        policy
            .rowFilters()
            .map(
                sql ->
                    resolve(
                            "the row filter",
                            sql,
                            row,
                            (resolver, written) ->
                                resolver.resolveCondition(written, "DATATYPE_MISMATCH"))
                        .getOrElse(Literal.FALSE)));
  }

  /** The mask of each column that has one. A mask that matches no column is a fault. */
  Array<Option<String>> masksOf(Array<Column> row) {
    if (!policy.masks().forAll(mask -> row.exists(column -> masks(mask, column)))) {
      report("a mask", "UNRESOLVED_COLUMN");
    }
    return row.map(
        column -> policy.masks().find(mask -> masks(mask, column)).map(Policy.Mask::sql));
  }

  private static boolean masks(Policy.Mask mask, Column column) {
    return mask.column().equalsIgnoreCase(column.name());
  }

  /** A masked column's value; NULL if the mask has a fault. */
  Expression mask(String sql, Column column, Array<Column> row) {
    return resolve(
            "a mask",
            sql,
            row,
            (resolver, written) -> {
              Expression value = resolver.resolve(written);
              return Faults.hasFailed(value) || value.type().equals(column.type())
                  ? value
                  : state.coercion().explicitCast(value, column.type());
            })
        .getOrElse(() -> Literal.nullOf(column.type()));
  }

  private Option<Expression> resolve(
      String part,
      String sql,
      Array<Column> row,
      BiFunction<ExpressionResolver, Expression, Expression> resolution) {
    Source text = new Source("policy " + table, sql);
    state.notes().addViewText(text);
    // As in a view, names are completed from the table's schema, and see nothing of the statement.
    QueryScope own =
        QueryScope.ROOT
            .forView(View.of(table, sql), use)
            .withRow(Namespace.of(row.map(column -> Entry.of(column, table.parts()))));
    int faultsBefore = state.faults().count();
    Expression resolved = Faults.failedExpression();
    try {
      Expression written = state.settings().reader().parseExpression(text);
      ExpressionResolver resolver = new ExpressionResolver(state, own, Clause.WHERE);
      resolved =
          DeepStack.callFor(
              written.height(), () -> state.asPolicy(() -> resolution.apply(resolver, written)));
    } catch (SqlException e) {
      state.faults().report(e, new Span(text, 0, 0), own);
    }
    Array<Diagnostic> faults = state.faults().withdrawAfter(faultsBefore);
    faults.headOption().forEach(fault -> report(part, fault.errorClass()));
    return Option.when(faults.isEmpty(), resolved);
  }

  private void report(String part, String errorClass) {
    state
        .faults()
        .report(
            "INVALID_POLICY",
            part + " of " + table + " has a fault of the class " + errorClass,
            use,
            scope);
  }
}
