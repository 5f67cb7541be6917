package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.expression.UnknownValues;
import dev.fixpoint.analyzer.naming.ColumnNames;
import dev.fixpoint.analyzer.naming.ResolvedParts;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedPivot;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * Turns PIVOT into an aggregate over the columns that it does not mention.
 *
 * <pre>PIVOT (sum(v) FOR k IN (1, 2))
 *   →  sum(v) FILTER (WHERE k &lt;=&gt; 1) AS `1`, sum(v) FILTER (WHERE k &lt;=&gt; 2) AS `2`</pre>
 */
public final class ResolvePivot extends AnalyzerRule<UnresolvedPivot> {
  public ResolvePivot() {
    super(UnresolvedPivot.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedPivot pivot, QueryScope scope, AnalysisState state) {
    Namespace input = state.namespaceOf(pivot.child());
    ExpressionResolver resolver = new ExpressionResolver(state, scope.withRow(input), Clause.PIVOT);
    ResolvedParts parts = new ResolvedParts(state.coercion().settings());
    Array<Expression> aggregates =
        pivot.aggregates().map(written -> aggregate(written, resolver, parts));
    Array<Expression> columns = pivot.columns().map(resolver::resolve);
    Array<Expression> values = pivot.values().map(resolver::resolve);
    if (input.isIncomplete() || Faults.anyFailed(aggregates.appendAll(columns).appendAll(values))) {
      return state.failedPlan();
    }
    Expression given =
        columns.size() == 1
            ? columns.head()
            : Expressions.struct(columns.map(Expression::displayName), columns);
    Expression key = UnknownValues.as(given, values.head().type());
    if (!key.type().isOrderable()) {
      throw new SqlException(
          "INCOMPARABLE_PIVOT_COLUMN",
          "values of type " + key.type() + " cannot be compared",
          pivot.columns().head().span());
    }
    ColumnSet mentioned = ColumnSet.referencedBy(aggregates.append(key));
    Array<Entry> keys = input.visible().filter(entry -> !mentioned.contains(entry.column()));
    state.requireModestWidth(keys.size() + (long) values.size() * aggregates.size());
    state
        .expansion()
        .spend(
            values.size()
                * aggregates
                    .map(aggregate -> (long) aggregate.size() + key.size())
                    .sum()
                    .longValue());
    SelectList list = new SelectList(state);
    for (Entry entry : keys) {
      state.usage().read(entry.column());
      list.add(entry.column(), entry.name(), entry);
    }
    boolean absentIsNull =
        aggregates.forAll(
            aggregate -> aggregate.type().isNumeric() || aggregate.type().is(TypeKind.BOOLEAN));
    for (int i = 0; i < values.size(); i++) {
      Expression matches =
          Expressions.nullSafeEqual(
              key, constant(values.get(i), key.type(), pivot.values().get(i), state.coercion()));
      String valueName =
          valueName(pivot.values().get(i), values.get(i), state.coercion().settings());
      for (int j = 0; j < aggregates.size(); j++) {
        Expression written = pivot.aggregates().get(j);
        String suffix =
            aggregates.size() == 1
                ? ""
                : "_" + aliasOf(written).getOrElse(() -> ColumnNames.textOf(written, parts));
        Expression cell =
            cell(Renumbering.copy(aggregates.get(j), state.ids()), matches, absentIsNull);
        list.add(cell, state.expansion().spendOnName(valueName + suffix), null);
      }
    }
    Grouping grouping = Grouping.by(keys.map(Entry::column));
    return new BoundSelect(
        new BoundSelect.Header(list.namespace(), pivot.span()),
        grouping,
        list.parts(),
        pivot.child());
  }

  private static Expression aggregate(
      Expression written, ExpressionResolver resolver, ResolvedParts parts) {
    Expression value = resolver.resolveForNaming(written, parts);
    return Faults.hasFailed(value)
            || (value.contains(Trait.AGGREGATE_CALL)
                && !(value instanceof GeneratorCall)
                && !GroupByResolver.readsColumnOutsideAggregates(value))
        ? value
        : resolver.fail(
            "MISSING_AGGREGATION",
            "PIVOT needs an aggregate here, with no column outside it",
            written);
  }

  private static Literal constant(
      Expression value, DataType type, Expression written, Coercion coercion) {
    if (!value.isFoldable()) {
      throw new SqlException(
          "NON_LITERAL_PIVOT_VALUES",
          "a value of PIVOT must be a constant",
          Written.spanOf(written));
    }
    if (!Casts.canCast(value.type(), type)) {
      throw new SqlException(
          "PIVOT_VALUE_DATA_TYPE_MISMATCH",
          "a " + value.type() + " cannot be a value of " + type,
          Written.spanOf(written));
    }
    return new Literal(coercion.explicitCast(value, type).constantValue(), type);
  }

  /**
   * As in Spark, a cell without rows is NULL even for a count, if all results are numbers or
   * booleans.
   */
  private static Expression cell(Expression aggregate, Expression matches, boolean absentIsNull) {
    Expression filtered =
        aggregate.transformUp(
            Trait.AGGREGATE_CALL,
            node ->
                node instanceof AggregateCall call
                    ? call.withFilter(And.of(matches, call.filter()))
                    : node);
    if (!absentIsNull
        || (aggregate instanceof AggregateCall call && call.valueOnNoRows().isNull())) {
      return filtered;
    }
    Expression rows = ((AggregateCall) Builtins.call("count", Literal.of(1))).withFilter(matches);
    return Case.of(
        Expressions.compare(Operator.GREATER, rows, Literal.of(0L)),
        filtered,
        Literal.nullOf(filtered.type()));
  }

  private static String valueName(Expression written, Expression value, Settings settings) {
    Object constant = value.constantValue();
    return aliasOf(written)
        .getOrElse(constant == null ? "null" : Casts.text(constant, value.type(), settings));
  }

  private static Option<String> aliasOf(Expression written) {
    return written instanceof UnresolvedAlias alias ? Option.some(alias.name()) : Option.none();
  }
}
