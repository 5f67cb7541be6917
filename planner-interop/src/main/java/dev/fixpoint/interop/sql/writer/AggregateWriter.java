package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Sql.Content;
import dev.fixpoint.interop.sql.syntax.Text;
import dev.fixpoint.interop.sql.writer.Block.Stage;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Aggregates, grouping sets and windows. */
final class AggregateWriter {
  /** An aggregate of outer columns would belong to the outer query; the others engines refuse. */
  private static final Set<Content> NOT_IN_OPERANDS =
      Set.of(Content.SUBQUERY, Content.VOLATILE, Content.OUTER_COLUMN);

  private final QueryWriter writer;
  private final CallWriter calls;

  AggregateWriter(QueryWriter writer) {
    this.writer = writer;
    this.calls = new CallWriter(writer);
  }

  Block aggregate(Aggregate node, Demand demand, @Nullable Block outer) {
    Array<Alias> aggregates = demand.among(node.aggregates());
    if (node.isGlobal() && aggregates.isEmpty()) {
      return writer.emptyBlock(outer);
    }
    Grouping grouping =
        group(node, node.keys(), aggregates, demand.passedThrough(node.keys()), outer);
    SelectClauses clauses = grouping.block().clauses();
    if (node.aggregates().isEmpty() && !node.isGlobal() && clauses.isJustUnionOf(grouping.keys())) {
      clauses.distinct(grouping.keys());
      return grouping.block();
    }
    // A constant in GROUP BY would be read as a position.
    clauses.groupBy = grouping.keys().stream().filter(key -> !key.isConstant()).distinct().toList();
    clauses.isGlobalAggregate = node.isGlobal();
    clauses.stage = Stage.GROUPED;
    if (!node.isGlobal() && clauses.groupBy.isEmpty()) {
      clauses.having.add(Sql.of(Precedence.COMPARISON, new Text("count(*) > 0")));
    }
    return grouping.block();
  }

  Block groupingSets(GroupingSets node, Demand demand, @Nullable Block outer) {
    if (!writer.dialect.has(Feature.CORRELATED_GROUPING_SETS) && !writer.ctes.canMoveToTop(node)) {
      throw writer.dialect.refusal("a correlated subquery with grouping sets");
    }
    Grouping grouping =
        group(node, node.keys(), demand.among(node.aggregates()), ColumnSet.EMPTY, outer);
    Block block = grouping.block();
    List<Sql> keys = grouping.keys();
    List<Sql> bits = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      int position = i;
      boolean isInSomeSet = node.sets().exists(set -> set.contains(position));
      bits.add(
          isInSomeSet
              ? Sql.call("grouping", List.of(keys.get(i))).holding(Content.AGGREGATE)
              : Sql.atom("1"));
      if (!isInSomeSet) {
        Column key = node.keys().get(i).column();
        block.bind(key, writer.expressions.value(Literal.nullOf(key.type()), block));
      }
    }
    if (demand.columns().contains(node.groupingId())) {
      block.bind(node.groupingId(), writer.groupingIds.of(bits));
    }
    block.clauses().groupBy = List.of(setsClause(node.sets(), keys));
    block.clauses().hasGroupingSets = true;
    block.clauses().stage = Stage.GROUPING_SETS;
    return block;
  }

  Block window(Window node, Demand demand, @Nullable Block outer) {
    Array<Alias> functions = demand.among(node.functions());
    Block block =
        writer.write(
            node.child(),
            Demand.of(demand.columns().union(ColumnSet.referencedBy(functions))),
            outer);
    if (functions.isEmpty()) {
      return block;
    }
    block.backTo(Stage.WINDOWED);
    if (!block.clauses().having.isEmpty() || block.clauses().hasGroupingSets) {
      block.nest();
    }
    BlockMerging.prepare(
        block, functions, demand.columns(), Set.of(Content.WINDOW, Content.SUBQUERY));
    Operands operands = new Operands(block);
    Array<Expression> simple =
        functions.map(alias -> operands.simplifiedWindow((WindowCall) alias.expression()));
    operands.nestIfNamed(demand.columns());
    ColumnSet notNull = writer.facts.notNull(node.child());
    List<Runnable> afterwards = new ArrayList<>();
    ColumnSet.Builder arrays = ColumnSet.builder();
    functions.forEachWithIndex(
        (alias, i) -> {
          WindowCall call = (WindowCall) simple.get(i);
          if (call.function() instanceof AggregateCall aggregate
              && calls.isComputedFromArray(aggregate)) {
            AggregateCall list =
                ((AggregateCall) Builtins.call("collect_list", aggregate.arguments().head()))
                    .withFilter(aggregate.filter());
            Column array = writer.ids.fresh("members", list.type());
            arrays.add(array);
            block.bind(
                array,
                calls.window(
                    new WindowCall(list, call.partitionBy(), call.orderBy(), call.frame()),
                    notNull,
                    block));
            afterwards.add(
                () -> block.bind(alias.column(), calls.ofArray(aggregate, array, block)));
          } else {
            block.bind(alias.column(), calls.window(call, notNull, block));
          }
        });
    block.clauses().stage = Stage.WINDOWED;
    if (!afterwards.isEmpty()) {
      block.serving(Demand.of(arrays.addAll(demand.columns()).build())).nest();
      afterwards.forEach(Runnable::run);
    }
    return block;
  }

  private record Grouping(Block block, List<Sql> keys) {}

  /** Binds the keys and the aggregates. Grouping sets need a column of its own for each key. */
  private Grouping group(
      UnaryPlan node,
      Array<? extends NamedExpression> keys,
      Array<Alias> aggregates,
      ColumnSet rejected,
      @Nullable Block outer) {
    writer.requireGroupable(keys);
    boolean hasSets = node instanceof GroupingSets;
    Array<NamedExpression> all = Array.<NamedExpression>narrow(keys).appendAll(aggregates);
    boolean mindsOrder = aggregates.exists(alias -> mindsOrder((AggregateCall) alias.expression()));
    Block block =
        writer.write(
            node.child(), new Demand(ColumnSet.referencedBy(all), mindsOrder, rejected), outer);
    if (block.isSorted() && mindsOrder) {
      block.serving(block.demand().ordered(false)).nestSorted();
    }
    block.serving(block.demand().ordered(false)).backTo(Stage.ROWS);
    BlockMerging.prepare(block, all, ColumnSet.EMPTY, NOT_IN_OPERANDS);

    Operands operands = new Operands(block);
    Set<Sql> seen = new HashSet<>();
    Array<Expression> simpleKeys =
        keys.map(
            key ->
                operands.namedIf(
                    key.expression(),
                    key.column().name(),
                    value ->
                        hasSets
                            ? !value.isColumn() || !seen.add(value)
                            : !canBeKey(value, key.type())));
    Array<Expression> simpleCalls =
        aggregates.map(alias -> alias.expression().mapChildren(operands::simplified));
    operands.nestIfNamed(ColumnSet.EMPTY);

    block.clauses().guards.clear();
    List<Sql> keyValues =
        simpleKeys
            .map(key -> writer.expressions.value(key, block))
            .map(
                key ->
                    key.isColumn() || key.isConstant()
                        ? key
                        : key.without(Content.MAY_FAIL).holding(Content.GROUP_KEY))
            .asJava();
    simpleCalls.forEachWithIndex(
        (call, i) ->
            block.bind(
                aggregates.get(i).column(),
                node.contains(Trait.JOIN)
                    ? calls.aggregate((AggregateCall) call, block)
                    : calls.aggregateOfScan((AggregateCall) call, block)));
    keys.forEachWithIndex((key, i) -> block.bind(key.column(), keyValues.get(i)));
    return new Grouping(block, keyValues);
  }

  /** A parser may rewrite a condition inside a larger one, and then not know it for the key. */
  private static boolean canBeKey(Sql value, DataType type) {
    return value.isColumn()
        || (value.isRepeatable() && !value.holds(Content.PARAMETER) && !type.is(TypeKind.BOOLEAN));
  }

  private static boolean mindsOrder(AggregateCall call) {
    return !call.routine().has(AggregateRoutine.Property.IGNORES_ORDER)
        && call.orderBy().isEmpty()
        && !call.isBuiltin("min")
        && !call.isBuiltin("max");
  }

  private static Sql setsClause(Array<Array<Integer>> sets, List<Sql> keys) {
    Set<Array<Integer>> distinct = sets.toJavaSet();
    int size = keys.size();
    if (size > 0 && distinct.size() == sets.size()) {
      if (sets.size() == size + 1
          && sets.forAll(set -> set.isEmpty() || set.last() == set.size() - 1)) {
        return Sql.call("ROLLUP ", keys);
      }
      if (size < Integer.SIZE - 1 && sets.size() == 1 << size) {
        return Sql.call("CUBE ", keys);
      }
    }
    return Sql.call(
        "GROUPING SETS ", sets.map(set -> Sql.call("", set.map(keys::get).asJava())).asJava());
  }

  /** Computes in a subquery those operands of a node that cannot stand in its clause. */
  private final class Operands {
    private final Block block;
    private final ColumnSet.Builder read = ColumnSet.builder();
    private final Map<Expression, Column> named = new HashMap<>();
    private boolean hasNamed;

    Operands(Block block) {
      this.block = block;
    }

    /** DuckDB takes no key that can raise an error. */
    Expression simplifiedWindow(WindowCall call) {
      return new WindowCall(
          call.function().mapChildren(this::simplified),
          call.partitionBy().map(key -> simplified(key, key.canFail())),
          call.orderBy().map(order -> order.withKey(simplified(order.key(), order.canFail()))),
          call.frame());
    }

    Expression simplified(Expression operand) {
      return operand instanceof SortOrder order
          ? order.withKey(simplified(order.key()))
          : simplified(operand, false);
    }

    private Expression simplified(Expression operand, boolean needsName) {
      Column known = operand.isDeterministic() ? named.get(operand) : null;
      return known != null ? known : namedIf(operand, "operand", value -> needsName);
    }

    Expression namedIf(Expression operand, String name, Predicate<Sql> needsName) {
      Sql value = writer.expressions.value(operand, block);
      if (!needsName.test(value) && !value.holdsAny(NOT_IN_OPERANDS)) {
        read.addAll(operand.references());
        return operand;
      }
      Column column = writer.ids.fresh(name, operand.type());
      block.bind(column, value.copy());
      named.put(operand, column);
      read.add(column);
      hasNamed = true;
      return column;
    }

    void nestIfNamed(ColumnSet later) {
      if (hasNamed) {
        block.serving(Demand.of(read.addAll(later).build())).nest();
      }
    }
  }
}
