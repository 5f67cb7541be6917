package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.OpaqueCalls;
import dev.fixpoint.analyzer.expression.GroupingCall;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.support.GroupingBit;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects a SELECT's keys and aggregates into one node, rewrites the rest over that node's
 * columns, and reports each input column that is neither grouped nor aggregated.
 */
final class AggregateBuilder {
  private final BoundSelect select;
  private final Grouping grouping;
  private final QueryScope scope;
  private final AnalysisState state;
  private final ColumnSet input;
  private final List<NamedExpression> keys = new ArrayList<>();
  private final List<Alias> aggregates = new ArrayList<>();
  private final KnownValues keyColumns = new KnownValues();
  private final Map<Expression, Column> aggregateColumns = new HashMap<>();

  private final @Nullable Column groupingId;
  private final Substitution aliases;
  private boolean inSelectList = true;

  AggregateBuilder(BoundSelect select, Grouping grouping, QueryScope scope, AnalysisState state) {
    this.select = select;
    this.grouping = grouping;
    this.scope = scope;
    this.state = state;
    this.input = select.input().outputSet();
    this.groupingId =
        grouping.sets() == null ? null : state.ids().fresh("grouping_id", DataTypes.BIGINT);
    this.aliases =
        Substitution.inlining(
            grouping.keys().forAll(Column.class::isInstance)
                ? Array.empty()
                : select.remaining().items());
  }

  BoundSelect build() {
    addKeys();
    grouping.adopted().forEach(aggregates::add);
    SelectParts parts = select.remaining().map(this::item, this::clause);
    return select.above(node(), parts);
  }

  private LogicalPlan node() {
    Array<Array<Integer>> sets = grouping.sets();
    if (sets != null && groupingId != null) {
      return new GroupingSets(
          Trees.narrow(Array.ofAll(keys)),
          sets,
          groupingId,
          Array.ofAll(aggregates),
          select.input());
    }
    return keys.isEmpty()
        ? Aggregate.global(Array.ofAll(aggregates), select.input())
        : Aggregate.grouped(Array.ofAll(keys), Array.ofAll(aggregates), select.input());
  }

  /** A key that is selected under an alias is computed under that alias. */
  private void addKeys() {
    KnownValues selectedAs = new KnownValues();
    for (NamedExpression item :
        aliases.columns().isEmpty() ? Array.<NamedExpression>empty() : select.remaining().items()) {
      if (item instanceof Alias
          && !item.contains(Trait.AGGREGATE_CALL)
          && !item.contains(Trait.WINDOW_CALL)) {
        selectedAs.put(item.expression(), item.column());
      }
    }
    for (Expression key : grouping.keys()) {
      NamedExpression entry;
      if (key instanceof Column column) {
        entry =
            groupingId == null && input.contains(column)
                ? column
                : state.ids().alias(column, column.name());
      } else {
        Column alias = selectedAs.find(key);
        entry = alias == null ? state.ids().alias(key, key.displayName()) : new Alias(key, alias);
      }
      keys.add(entry);
      keyColumns.put(key, entry.column());
    }
  }

  private NamedExpression item(NamedExpression item) {
    if (item.expression() instanceof AggregateCall call
        && aggregateColumns.putIfAbsent(call, item.column()) == null) {
      aggregates.add((Alias) item);
      return item.column();
    }
    Column key = keyColumns.find(item.expression());
    Expression value = key != null ? key : rewrite(item.expression());
    return item instanceof Column && value instanceof Column column
        ? column
        : item.withExpression(value);
  }

  private Expression clause(Expression expression) {
    inSelectList = expression instanceof GeneratorCall;
    return rewrite(expression);
  }

  private Expression rewrite(Expression node) {
    if (node instanceof Literal) {
      return node;
    }
    if (node instanceof AggregateCall call) {
      return aggregateColumns.computeIfAbsent(call, unseen -> addAggregate(call));
    }
    if (node instanceof GroupingCall call) {
      return groupingValue(call);
    }
    Column key = node instanceof SortOrder || node instanceof Lambda ? null : keyFor(node);
    if (key != null) {
      return key;
    }
    if (node instanceof Column column) {
      return input.contains(column) ? ungrouped(column, node) : node;
    }
    if (state.inlined().isExternalCall(node)
        && !node.contains(Trait.AGGREGATE_CALL)
        && !node.contains(Trait.WINDOW_CALL)
        && keyColumns
            .replaceIn(node)
            .references()
            .minus(ColumnSet.of(Array.ofAll(keys).map(NamedExpression::column)))
            .intersects(input)) {
      // It reads a column that is not grouped, so it can only be an aggregate.
      return rewrite(
          OpaqueCalls.aggregate(((Call) node).id().name(), node.children(), node.type()));
    }
    Expression rewritten = KnownValues.mapOperands(node, this::rewrite);
    return rewritten instanceof Subquery subquery && subquery.isCorrelated()
        ? overKeys(subquery, node)
        : rewritten;
  }

  /** The key that an expression is, as it stands or with the aliases that it uses spelled out. */
  private @Nullable Column keyFor(Expression node) {
    Column key = keyColumns.find(node);
    boolean usesAlias =
        key == null
            && !(node instanceof Column)
            && node.size() < 100
            && node.references().intersects(aliases.columns());
    return usesAlias ? keyColumns.find(aliases.apply(node)) : key;
  }

  private Column addAggregate(AggregateCall call) {
    Alias alias = state.ids().alias(call, call.displayName());
    aggregates.add(alias);
    return alias.column();
  }

  private Expression overKeys(Subquery subquery, Expression written) {
    ColumnSet correlation = subquery.plan().outerReferences();
    Array<Column> used = select.input().output().filter(correlation::contains);
    Array<Expression> values =
        used.map(
            column ->
                Option.<Expression>of(keyColumns.find(column))
                    .getOrElse(() -> ungrouped(column, written)));
    return subquery.mapPlan(Substitution.of(used, values)::applyToOuterReferences);
  }

  private Expression ungrouped(Column column, Expression written) {
    if (!grouping.hasFaults() && !Faults.hasFailed(column)) {
      report(
          ungroupedClass(written),
          "`" + column.name() + "` is neither in GROUP BY nor inside an aggregate",
          written);
    }
    return column;
  }

  private String ungroupedClass(Expression written) {
    if (!inSelectList) {
      return "UNRESOLVED_COLUMN";
    }
    if (written instanceof Subquery subquery && subquery.kind() == Subquery.Kind.SCALAR) {
      return "SCALAR_SUBQUERY_IS_IN_GROUP_BY_OR_AGGREGATE_FUNCTION";
    }
    return keys.isEmpty() ? "MISSING_GROUP_BY" : "MISSING_AGGREGATION";
  }

  private Expression groupingValue(GroupingCall call) {
    if (groupingId == null) {
      return report(
          "UNSUPPORTED_GROUPING_EXPRESSION", "grouping needs GROUPING SETS, ROLLUP or CUBE", call);
    }
    Array<Column> keyOrder = Array.ofAll(keys).map(NamedExpression::column);
    Array<Integer> positions =
        call.children().map(argument -> keyOrder.indexOf(keyColumns.find(argument)));
    if (call.isWholeId()) {
      return positions.isEmpty() || positions.equals(Array.range(0, keys.size()))
          ? groupingId
          : report(
              "GROUPING_ID_COLUMN_MISMATCH",
              "grouping_id takes all the keys in their order, or none",
              call);
    }
    if (positions.head() < 0) {
      return report("GROUPING_COLUMN_MISMATCH", "the argument of grouping is not a key", call);
    }
    return Casts.cast(
        GroupingBit.ofKey(groupingId, positions.head(), keys.size()).value(), DataTypes.TINYINT);
  }

  private Expression report(String errorClass, String message, Expression at) {
    if (!grouping.hasFaults()) {
      state.faults().report(errorClass, message, state.notes().spanOf(at, select.span()), scope);
    }
    return Literal.nullOf(at.type());
  }
}
