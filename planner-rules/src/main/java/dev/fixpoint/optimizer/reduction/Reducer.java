package dev.fixpoint.optimizer.reduction;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.cost.Estimates;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.optimizer.joingraph.EqualColumns;
import dev.fixpoint.optimizer.joingraph.JoinGraph;
import dev.fixpoint.optimizer.joingraph.JoinInput;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Renumbering;
import io.vavr.collection.Array;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A plan that has every join key which can reach the result of a join graph.
 *
 * @param keys its column for each equivalence class that it has
 */
record Reducer(LogicalPlan plan, Map<EqualColumns, Column> keys) {
  /** A neighbor is worth a semi join if at most this share of the rows has a match in it. */
  private static final double SELECTIVE = 0.5;

  /** Null for an input that restricts no key, as the right side of a left join does not. */
  static @Nullable Reducer of(JoinInput input, JoinGraph graph) {
    Map<EqualColumns, Column> keys = new LinkedHashMap<>();
    if (input.type() == JoinType.INNER || input.type() == JoinType.SEMI) {
      keys.putAll(keysOf(input, graph));
    }
    return keys.isEmpty() ? null : new Reducer(input.plan(), keys);
  }

  /** The columns by which an input is joined, under the class of what each must equal. */
  static Map<EqualColumns, Column> keysOf(JoinInput input, JoinGraph graph) {
    Map<EqualColumns, Column> keys = new LinkedHashMap<>();
    if (input.join() == null) {
      graph.classes().stream()
          .filter(equal -> (equal.inputs() & input.bit()) != 0)
          .forEach(equal -> keys.put(equal, equal.in(input.bit())));
      for (JoinInput dependent : graph.inputs()) {
        if (dependent.join() != null) {
          keysOf(dependent, graph).keySet().stream()
              .filter(equal -> equal.inputs() == input.bit())
              .forEach(equal -> keys.put(equal, equal.in(input.bit())));
        }
      }
      return keys;
    }
    for (Expression conjunct : input.join().conjuncts()) {
      if (conjunct.is(Operator.EQUAL)
          && conjunct.children().get(0) instanceof Column first
          && conjunct.children().get(1) instanceof Column second) {
        Column own = input.plan().outputSet().contains(first) ? first : second;
        Column other = own == first ? second : first;
        long owner = graph.ownerOf(other.id());
        if (input.plan().outputSet().contains(own)
            && owner != 0
            && graph.inputs().get(Long.numberOfTrailingZeros(owner)).join() == null
            && own.type().equalMeansIdentical()) {
          keys.put(
              Objects.requireNonNullElseGet(
                  graph.classOf(other), () -> new EqualColumns(List.of(other), column -> owner)),
              own);
        }
      }
    }
    return keys;
  }

  /** The equalities of its keys with those of the same classes among others. */
  Array<Expression> matching(Map<EqualColumns, Column> others) {
    return Array.ofAll(others.entrySet())
        .filter(key -> keys.containsKey(key.getKey()))
        .map(key -> Expressions.equal(key.getValue(), requireNonNull(keys.get(key.getKey()))));
  }

  /**
   * This reducer without the rows that have no match in a smaller one, if that leaves far fewer.
   */
  Reducer narrowedBy(Reducer neighbor, Estimates estimates) {
    Array<Expression> equalities = neighbor.matching(keys);
    if (equalities.isEmpty() || estimates.rows(neighbor.plan) >= estimates.rows(plan)) {
      return this;
    }
    Join narrowed = new Join(JoinType.SEMI, plan, neighbor.plan, And.of(equalities));
    return estimates.rows(narrowed) <= SELECTIVE * estimates.rows(plan)
        ? new Reducer(narrowed, keys)
        : this;
  }

  Reducer copy(ColumnIds ids) {
    LogicalPlan copy = Renumbering.copy(plan, ids);
    Map<EqualColumns, Column> copied = new LinkedHashMap<>();
    keys.forEach(
        (equal, column) -> copied.put(equal, copy.output().get(plan.output().indexOf(column))));
    return new Reducer(copy, copied);
  }
}
