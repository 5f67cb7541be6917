package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.optimizer.aggregate.Aggregates;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Values;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;

/**
 * Computes grouping sets for each member of a domain, whose keys join every set. They come first
 * and are never left out, so the grouping id keeps its value.
 */
final class KeyedGroupingSets {
  private final OuterDomain domain;
  private final ColumnIds ids;

  KeyedGroupingSets(OuterDomain domain, ColumnIds ids) {
    this.domain = domain;
    this.ids = ids;
  }

  Keyed of(GroupingSets node, Keyed input) {
    Array<Array<Expression>> totals = Aggregates.rowsOnNoInput(node);
    if (totals.isEmpty()) {
      return grouped(node, input);
    }
    GroupingSets renamed =
        new GroupingSets(
            node.keys().map(this::renamed),
            node.sets(),
            ids.freshLike(node.groupingId()),
            node.aggregates().map(this::renamed),
            node.child());
    Keyed all = domain.padding(grouped(renamed, input));
    Expression isPadding = Expressions.isNull(renamed.groupingId());
    Array<NamedExpression> items =
        totals
            .head()
            .zipWith(
                renamed.output(),
                (empty, column) -> empty.isNull() ? column : Case.of(isPadding, empty, column))
            .zipWith(node.output(), Alias::new);
    return all.withPlan(
        Plans.exposing(
            new Project(items, repeated(all.plan(), isPadding, totals.size())), all.columns()));
  }

  private Keyed grouped(GroupingSets node, Keyed input) {
    int added = input.keys().size();
    if (node.keys().size() + added > Long.SIZE) {
      throw SqlException.limitExceeded(
          "grouping sets can have " + Long.SIZE + " keys, correlated columns included");
    }
    Array<Alias> keys = input.keys().map(key -> new Alias(key, ids.freshLike(key)));
    Array<Array<Integer>> sets =
        node.sets().map(set -> Array.range(0, added).appendAll(set.map(key -> key + added)));
    return domain.keyedBy(
        new GroupingSets(
            keys.appendAll(node.keys()), sets, node.groupingId(), node.aggregates(), input.plan()),
        keys.map(Alias::column));
  }

  /** The plan with each row that satisfies a condition given several times. */
  private LogicalPlan repeated(LogicalPlan plan, Expression condition, int times) {
    if (times == 1) {
      return plan;
    }
    Values copies =
        Values.of(
            Array.of(ids.fresh("copy", DataTypes.INT)),
            Array.tabulate(times, i -> Array.of(Literal.of(i))));
    return new Join(JoinType.LEFT, plan, copies, condition);
  }

  private Alias renamed(Alias alias) {
    return new Alias(alias.expression(), ids.freshLike(alias.column()));
  }
}
