package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.optimizer.order.RowNumbers;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.support.Orderings;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * A plan taken apart into its rows and their order, so that the order can be restored after a join
 * or a window.
 *
 * @param rows gives the plan's columns and the keys
 * @param keys bare columns; none if the plan promises no order
 */
record OrderedRows(LogicalPlan rows, Array<SortOrder> keys) {
  static OrderedRows of(LogicalPlan plan, ColumnIds ids) {
    return split(plan, false, ids);
  }

  /** A plan whose order, if it has one, does not matter. */
  static OrderedRows unordered(LogicalPlan plan) {
    return new OrderedRows(plan, Array.empty());
  }

  /** Sorts a plan that has the keys among its columns. */
  LogicalPlan restore(LogicalPlan plan) {
    return keys.isEmpty() ? plan : new Sort(keys, plan);
  }

  /** Applies a limit to each partition of a plan instead of to the whole. */
  static LogicalPlan limitEach(
      Limit limit, LogicalPlan input, Array<Column> partition, ColumnIds ids) {
    OrderedRows ordered = of(input, ids);
    Window numbered = RowNumbers.over(ordered.rows, partition, ordered.keys, ids);
    Column number = RowNumbers.columnOf(numbered);
    List<Expression> bounds = new ArrayList<>();
    if (limit.offset() > 0) {
      bounds.add(Expressions.compare(Operator.GREATER, number, asRowNumber(limit.offset())));
    }
    if (limit.end() != Limit.ALL) {
      bounds.add(Expressions.compare(Operator.LESS_OR_EQUAL, number, asRowNumber(limit.end())));
    }
    return ordered.restore(Filter.of(bounds, numbered));
  }

  private static Literal asRowNumber(long bound) {
    return Literal.of((int) Math.min(bound, Integer.MAX_VALUE));
  }

  private static OrderedRows split(LogicalPlan plan, boolean keepSort, ColumnIds ids) {
    if (plan instanceof Sort sort) {
      OrderedRows named = withNamedKeys(sort, ids);
      return keepSort ? new OrderedRows(named.restore(named.rows), named.keys) : named;
    }
    if (!plan.contains(Trait.SORT) || !Orderings.handsOnOrder(plan)) {
      return unordered(plan);
    }
    int last = plan.children().size() - 1;
    OrderedRows below =
        split(plan.children().get(last), keepSort || Orderings.observesOrder(plan), ids);
    if (below.keys.isEmpty()) {
      return new OrderedRows(plan, below.keys);
    }
    LogicalPlan rebuilt = plan.withChildren(plan.children().update(last, below.rows));
    return new OrderedRows(
        rebuilt instanceof Project project
            ? Plans.exposing(project, ColumnSet.referencedBy(below.keys))
            : rebuilt,
        below.keys);
  }

  private static OrderedRows withNamedKeys(Sort sort, ColumnIds ids) {
    List<Alias> computed = new ArrayList<>();
    Array<SortOrder> keys =
        sort.keys()
            .map(order -> order.withKey(Plans.named(order.key(), sort.child(), computed, ids)));
    return new OrderedRows(Plans.extended(sort.child(), computed), keys);
  }
}
