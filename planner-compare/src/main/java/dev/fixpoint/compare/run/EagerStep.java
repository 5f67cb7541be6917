package dev.fixpoint.compare.run;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Computes one node from the whole of its inputs, so that it raises each error that any engine
 * might. It makes the choices that the node leaves open, and the interpreter does the rest.
 */
final class EagerStep {
  private final LogicalPlan node;
  private final LogicalPlan original;
  private final World world;
  private final ExecutablePlan.Context context;

  /** The node is the original with coins for its chance, over stages. */
  EagerStep(LogicalPlan node, LogicalPlan original, World world, ExecutablePlan.Context context) {
    this.node = node;
    this.original = original;
    this.world = world;
    this.context = context;
  }

  Result compute() {
    if (node instanceof UnaryPlan) {
      return unary(input(0));
    } else if (node instanceof JoinPlan join) {
      return join(join);
    } else if (node instanceof With with) {
      run(with.with(computed(0, input(0).rows()), with.body()));
      return ((Stage) with.body()).lastResult();
    } else if (node instanceof RecursiveUnion union) {
      return recursion(union);
    }
    Array<Result> inputs = Array.tabulate(node.children().size(), this::input);
    if (node instanceof ExecutablePlan) {
      return foreign(inputs);
    } else if (node instanceof SetOperation) {
      inputs.forEach(input -> requireNoSignedZero(input.rows()));
    }
    return Result.unordered(runOver(inputs.map(Result::rows)));
  }

  private Result unary(Result input) {
    if (node instanceof Filter filter) {
      return passing(filter.conjuncts(), computed(0, input.rows()), input);
    } else if (node instanceof Limit limit) {
      return limit(limit, input);
    }
    int rows = input.rows().size();
    boolean keepsOrder =
        node instanceof Project
            || node instanceof Generate
            || node instanceof SubqueryAlias
            || node instanceof Advice
            || node instanceof Barrier;
    original.expressions().forEach(each -> reached(each, rows, keepsOrder && input.isOrdered()));
    if (keepsOrder) {
      return eachTier(input, tier -> runOver(Array.of(tier)));
    } else if (node instanceof Sort sort) {
      return sort(sort, input.rows());
    }
    return Result.unordered(runOver(Array.of(inSomeOrder(input))));
  }

  /** The input of a node that groups rows, shuffled as far as that can change its result. */
  private List<Row> inSomeOrder(Result input) {
    Array<Expression> keys = OrderSensitivity.keysOf(node);
    if (!(node instanceof Window)) {
      Array<Expression> merged =
          OrderSensitivity.mergedValuesOf(node)
              .filter(value -> !value.type().equalMeansIdentical());
      requireNoSignedZero(input.rows().stream().map(row -> valuesOf(merged, row)).toList());
    }
    if (!OrderSensitivity.dependsOnOrder(node)) {
      return input.rows();
    }
    Result ties = node instanceof Window ? Result.unordered(input.rows()) : input;
    List<Row> shuffled = new ArrayList<>();
    for (List<Row> tier : ties.tiers()) {
      World.groups(tier, row -> keyOf(keys, row))
          .forEach(group -> shuffled.addAll(world.shuffle(group)));
    }
    return shuffled;
  }

  private Result limit(Limit limit, Result input) {
    List<List<Row>> tiers = new ArrayList<>();
    long start = 0;
    for (List<Row> tier : input.tiers()) {
      long end = start + tier.size();
      long overlap = Math.min(end, limit.end()) - Math.max(start, limit.offset());
      tiers.add(world.select(tier, (int) Math.max(0, overlap)));
      start = end;
    }
    return new Result(tiers);
  }

  private Result sort(Sort sort, List<Row> rows) {
    Array<SortOrder> keys = sort.keys();
    Map<Row, List<Row>> tiers = new TreeMap<>((first, second) -> compare(keys, first, second));
    for (Row row : rows) {
      tiers
          .computeIfAbsent(valuesOf(keys.map(SortOrder::key), row), key -> new ArrayList<>())
          .add(row);
    }
    return new Result(List.copyOf(tiers.values()));
  }

  private static int compare(Array<SortOrder> keys, Row first, Row second) {
    int order = 0;
    for (int i = 0; order == 0 && i < keys.size(); i++) {
      order = keys.get(i).compare(first.values().get(i), second.values().get(i));
    }
    return order;
  }

  private Result join(JoinPlan join) {
    LogicalPlan left = computed(0, input(0).rows());
    LogicalPlan right = join instanceof LateralJoin ? join.right() : computed(1, input(1).rows());
    if (join.expressionsContain(Trait.CAN_FAIL)
        || join.expressionsContain(Trait.NONDETERMINISTIC)) {
      LogicalPlan pairs = new LateralJoin(JoinType.INNER, left, right, Literal.TRUE);
      List<Row> matches = passing(join.conjuncts(), pairs, Result.unordered(run(pairs))).rows();
      if (join.type() == JoinType.MARK) {
        matches.forEach(match -> context.evaluate(join.markTest(), pairs, match.values()));
      }
    }
    return Result.unordered(run(join.withChildren(Array.of(left, right))));
  }

  private Result recursion(RecursiveUnion union) {
    List<Row> rows = run(union);
    if (!union.isAll() && union.output().exists(column -> !column.type().equalMeansIdentical())) {
      throw new Undecidable("0.0 and -0.0 may have been merged");
    }
    return Result.unordered(rows);
  }

  /**
   * An engine's node may depend on the order of its input, and keep an order that it never
   * declares.
   */
  private Result foreign(Array<Result> inputs) {
    List<Row> rows = runOver(inputs.map(input -> eachTier(input, world::shuffle).rows()));
    return world.explores() ? Result.unordered(rows) : Result.ordered(rows);
  }

  /** The rows for which each conjunct is true. A row meets none after one that is not. */
  private Result passing(Array<Expression> conjuncts, LogicalPlan source, Result input) {
    Array<Expression> originals =
        And.conjuncts(
            original instanceof JoinPlan join ? join.condition() : ((Filter) original).condition());
    Result rest = input;
    for (int i = 0; i < conjuncts.size(); i++) {
      Expression conjunct = conjuncts.get(i);
      Predicate<Row> passes =
          row -> Boolean.TRUE.equals(context.evaluate(conjunct, source, row.values()));
      reached(originals.get(i), rest.rows().size(), rest.isOrdered());
      rest = eachTier(rest, tier -> tier.stream().filter(passes).toList());
    }
    return rest;
  }

  private void reached(Expression expression, int rows, boolean inOrder) {
    if (!expression.isDeterministic()) {
      world.observer().onChance(expression, rows, inOrder);
    }
  }

  /** 0.0 and -0.0 are one group, and either may stand for it. */
  private static void requireNoSignedZero(List<Row> rows) {
    if (rows.stream().anyMatch(row -> Row.hasNegativeZero(row.values()))) {
      throw new Undecidable("0.0 and -0.0 may have been merged");
    }
  }

  private Object keyOf(Array<Expression> keys, Row row) {
    List<@Nullable Object> values = valuesOf(keys, row).values();
    for (int i = 0; i < keys.size(); i++) {
      values.set(i, keys.get(i).type().keyOrNull(values.get(i)));
    }
    return values;
  }

  private Row valuesOf(Array<Expression> expressions, Row row) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Expression expression : expressions) {
      values.add(context.evaluate(expression, node.children().head(), row.values()));
    }
    return new Row(values);
  }

  private static Result eachTier(Result input, UnaryOperator<List<Row>> compute) {
    return new Result(input.tiers().stream().map(compute).toList());
  }

  private Result input(int position) {
    return ((Stage) node.children().get(position)).compute(context);
  }

  private LogicalPlan computed(int position, List<Row> rows) {
    return new Computed(node.children().get(position).output(), rows);
  }

  private List<Row> runOver(Array<List<Row>> inputs) {
    return run(node.withChildren(inputs.zipWithIndex((rows, i) -> computed(i, rows))));
  }

  private List<Row> run(LogicalPlan plan) {
    List<Row> rows = new ArrayList<>();
    for (Iterator<List<@Nullable Object>> each = context.rowsOf(plan); each.hasNext(); ) {
      world.countRow();
      rows.add(new Row(each.next()));
    }
    return rows;
  }
}
