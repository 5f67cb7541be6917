package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.expression.SelectNames;
import dev.fixpoint.analyzer.expression.TimeWindowCalls;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedOrdinal;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.UnresolvedWindow;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves the names and types in all clauses of one SELECT. */
public final class SelectResolver implements SelectNames {
  private final UnresolvedSelect select;
  private final AnalysisState state;
  private final SelectList list;
  private final List<Alias> adopted = new ArrayList<>(0);
  private QueryScope inputScope;
  private @Nullable TimeWindow timeWindow;
  private ColumnSet bareKeys = ColumnSet.EMPTY;

  private SelectResolver(UnresolvedSelect select, QueryScope scope, AnalysisState state) {
    this.select = select;
    this.state = state;
    this.inputScope =
        scope.withRow(state.namespaceOf(select.child())).withAggregateOwner(this::adopt);
    this.list = new SelectList(state);
  }

  /** A Project if that is all that the SELECT needs, or else a {@link BoundSelect}. */
  public static LogicalPlan resolve(
      UnresolvedSelect select, QueryScope scope, AnalysisState state) {
    if (scope.view() == null) {
      state.notes().blocks().add(select.span());
    }
    return ResolveSelectList.finishIfPlain(new SelectResolver(select, scope, state).bind(), state);
  }

  private BoundSelect bind() {
    select.groupBy().forEach(this::exposeTimeWindow);
    Grouping pipeGrouping =
        select.form() == UnresolvedSelect.Form.PIPE_AGGREGATE ? addPipeKeys() : null;
    addItems();
    Namespace output = list.namespace();
    QueryScope scope = inputScope.withAliases(output);
    Grouping grouping =
        pipeGrouping != null ? pipeGrouping : select.groupBy().isEmpty() ? null : groupBy(scope);
    SelectParts parts = list.parts();
    if (select.having().isDefined()) {
      parts = parts.withHaving(having(select.having().get(), scope, grouping));
    }
    if (grouping == null
        && (select.having().isDefined()
            || !adopted.isEmpty()
            || parts.contain(Trait.AGGREGATE_CALL))) {
      grouping = Grouping.GLOBAL;
    }
    if (select.qualify().isDefined()) {
      parts = parts.withQualify(qualify(select.qualify().get(), parts, scope, grouping != null));
    }
    if (!select.ordering().items().isEmpty()) {
      parts = parts.withOrderBy(orderBy(scope, grouping != null));
    }
    BoundSelect.Header header =
        new BoundSelect.Header(
            select.isDistinct(), select.ordering(), select.hints(), output, select.span());
    return new BoundSelect(
        header,
        grouping == null ? null : grouping.adopting(Array.ofAll(adopted)),
        parts,
        timeWindow == null ? select.child() : timeWindow.addTo(select.child(), grouping));
  }

  /** With {@code GROUP BY window(...)}, the other clauses can name that key {@code window}. */
  private void exposeTimeWindow(Expression key) {
    if (key instanceof UnresolvedFunction call
        && TimeWindowCalls.isWindow(call, state)
        && resolver(inputScope, Clause.GROUP_BY).resolve(call) instanceof Column column
        && inputScope.row().find(Array.of(column.name()), state.caseSensitive()) == null) {
      Namespace window = Namespace.of(Array.of(Entry.unqualified(column)));
      inputScope =
          inputScope.withRow(inputScope.row().followedBy(window)).withAggregateOwner(this::adopt);
    }
  }

  private void addItems() {
    boolean extending = select.form() == UnresolvedSelect.Form.PIPE_EXTEND;
    if (extending) {
      PipeColumns.keepAll(inputScope.row(), list);
    }
    ExpressionResolver resolver =
        resolver(inputScope, extending ? Clause.PIPE_EXTEND : Clause.SELECT);
    for (Expression item : select.items()) {
      if (item instanceof UnresolvedStar
          && select.form() != UnresolvedSelect.Form.SELECT
          && select.form() != UnresolvedSelect.Form.PIPE_SELECT) {
        resolver.resolve(item);
        continue;
      }
      list.add(item, resolver, inputScope.row());
      if (select.form() == UnresolvedSelect.Form.PIPE_AGGREGATE) {
        requireAggregate(list.lastValue(), item, resolver);
      }
    }
  }

  private void requireAggregate(Expression item, Expression written, ExpressionResolver resolver) {
    if (!Faults.hasFailed(item) && !list.inlineAliases(item).contains(Trait.AGGREGATE_CALL)) {
      resolver.fail(
          "PIPE_OPERATOR_AGGREGATE_EXPRESSION_CONTAINS_NO_AGGREGATE_FUNCTION",
          "an item of |> AGGREGATE must hold an aggregate; a key belongs after GROUP BY",
          written);
    }
  }

  /**
   * The keys of {@code |> AGGREGATE} are selected too, and its ordinals count the input's columns.
   */
  private Grouping addPipeKeys() {
    ExpressionResolver resolver = resolver(inputScope, Clause.GROUP_BY);
    List<Expression> keys = new ArrayList<>();
    for (Expression key : select.groupBy()) {
      if (key instanceof UnresolvedOrdinal ordinal
          && !state.coercion().settings().has(Switch.NO_GROUP_BY_ORDINAL)) {
        Array<Entry> input = inputScope.row().visible();
        Entry entry =
            input.get(Ordinals.position(ordinal, input.size(), "GROUP_BY_POS_OUT_OF_RANGE"));
        state.usage().read(entry.column());
        list.add(entry.column(), entry.name(), entry);
      } else {
        list.add(key, resolver, inputScope.row());
      }
      if (list.lastValue() instanceof GeneratorCall) {
        throw new SqlException(
            "UNSUPPORTED_GENERATOR", "a generator cannot be a key", Written.spanOf(key));
      }
      keys.add(list.inlineAliases(list.get(list.size() - 1).expression()));
    }
    keys.forEach(Grouping::requireComparable);
    return Grouping.by(Array.ofAll(keys).distinct());
  }

  private Grouping groupBy(QueryScope scope) {
    return new GroupByResolver(select, list, resolver(scope, Clause.GROUP_BY))
        .resolve(scope, state);
  }

  private Expression having(Expression written, QueryScope scope, @Nullable Grouping grouping) {
    bareKeys =
        grouping == null
            ? ColumnSet.EMPTY
            : ColumnSet.referencedBy(grouping.keys().filter(Column.class::isInstance));
    ExpressionResolver resolver = resolver(scope, Clause.HAVING);
    Expression condition = resolver.resolve(written);
    if (Faults.hasFailed(condition) || condition.type().is(TypeKind.BOOLEAN)) {
      return condition;
    }
    // Spark casts the condition of HAVING, though not that of WHERE.
    return state.coercion().isEnabled() && Casts.canCast(condition.type(), DataTypes.BOOLEAN)
        ? state.coercion().cast(condition, DataTypes.BOOLEAN)
        : resolver.fail(
            "DATATYPE_MISMATCH",
            "the condition of HAVING must be boolean, not " + condition.type(),
            written);
  }

  private Expression qualify(
      Expression written, SelectParts parts, QueryScope scope, boolean grouped) {
    ExpressionResolver resolver = resolver(scope, Clause.QUALIFY);
    Expression condition = resolver.resolveCondition(written, "DATATYPE_MISMATCH");
    if (!grouped && condition.contains(Trait.AGGREGATE_CALL)) {
      return resolver.fail(
          "QUALIFY_AGGREGATE_NOT_ALLOWED",
          "QUALIFY can hold an aggregate only if the query groups",
          written);
    }
    boolean hasWindow =
        condition.contains(Trait.WINDOW_CALL)
            || SelectParts.anyContains(parts.items(), Trait.WINDOW_CALL);
    if (!hasWindow && !Faults.hasFailed(condition) && !Faults.anyFailed(parts.items())) {
      return resolver.fail(
          "QUALIFY_REQUIRES_WINDOW_FUNCTION",
          "QUALIFY needs a window function, in itself or in the select list",
          written);
    }
    return condition;
  }

  private Array<SortOrder> orderBy(QueryScope scope, boolean grouped) {
    ExpressionResolver resolver = resolver(scope, Clause.ORDER_BY);
    Array<SortOrder> keys = Ordinals.sortKeys(select.ordering(), scope, resolver, state);
    if (grouped || Faults.anyFailed(list.parts().items())) {
      return keys;
    }
    return Trees.map(
        keys,
        key -> key.contains(Trait.AGGREGATE_CALL) ? key.withKey(misplacedAggregate(key)) : key);
  }

  private Expression misplacedAggregate(SortOrder key) {
    Span span = state.notes().spanOf(key.key(), select.span());
    state
        .faults()
        .report(
            "UNSUPPORTED_EXPR_FOR_OPERATOR",
            "ORDER BY can hold an aggregate only if the query groups",
            span,
            inputScope);
    return Faults.failedExpression();
  }

  private ExpressionResolver resolver(QueryScope scope, Clause clause) {
    return new ExpressionResolver(state, scope, clause, this);
  }

  private Column adopt(AggregateCall aggregate) {
    Alias alias = state.ids().alias(aggregate, aggregate.displayName());
    adopted.add(alias);
    return alias.column();
  }

  @Override
  public Namespace.@Nullable Match lateralAlias(Array<String> parts) {
    return list.lateralAlias(parts);
  }

  @Override
  public Expression inlineAliases(Expression resolved) {
    return list.inlineAliases(resolved);
  }

  @Override
  public boolean usesGenerator(Expression resolved) {
    return list.usesGenerator(resolved);
  }

  @Override
  public Expression timeWindow(UnresolvedFunction call, Supplier<Array<Expression>> arguments) {
    if (timeWindow == null) {
      Array<Expression> values = arguments.get().map(list::inlineAliases);
      if (Faults.anyFailed(values)) {
        return Faults.failedExpression();
      }
      if (values.exists(list::usesGenerator)) {
        throw SqlException.unsupported("a time window over the column of a selected generator");
      }
      timeWindow = TimeWindow.of(call, values, inputScope, state);
    }
    return timeWindow.columnFor(call, () -> arguments.get().map(list::inlineAliases));
  }

  @Override
  public boolean isGroupingKey(Column column) {
    return bareKeys.contains(column);
  }

  @Override
  public boolean isWrittenAsGroupingKey(Expression unresolved) {
    return !unresolved.children().isEmpty() && select.groupBy().contains(unresolved);
  }

  @Override
  public Option<UnresolvedWindow> window(String name) {
    return select
        .windows()
        .find(window -> state.settings().sameName(window.name(), name))
        .map(UnresolvedSelect.NamedWindow::definition);
  }
}
