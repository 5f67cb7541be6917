package dev.fixpoint.interop.substrait.lowering;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.optimizer.cte.Repeatability;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.With;
import dev.fixpoint.plan.support.PlanIds;
import io.vavr.collection.Array;

/** One pass over a plan, which tells each rewrite the columns that are read above its node. */
public final class Lowering {
  private final ColumnIds ids;
  private final Repeatability repeatability = new Repeatability();
  private final GroupingIds groupingIds;

  private Lowering(LogicalPlan plan) {
    this.ids = PlanIds.after(plan);
    this.groupingIds = new GroupingIds(ids);
  }

  /** A plan with the same rows and columns. */
  public static LogicalPlan apply(LogicalPlan plan) {
    return new Lowering(plan).lowerWhole(plan);
  }

  private LogicalPlan lowerWhole(LogicalPlan plan) {
    return lower(plan, plan.outputSet());
  }

  private LogicalPlan lower(LogicalPlan plan, ColumnSet read) {
    ColumnSet readBelow = read.union(plan.references());
    boolean readsWholeRows =
        plan instanceof CombiningPlan || plan instanceof Distinct || plan instanceof LateralJoin;
    LogicalPlan definition = plan instanceof With with ? with.definition() : null;
    LogicalPlan node =
        plan.mapChildren(
                child ->
                    readsWholeRows || child == definition
                        ? lowerWhole(child)
                        : lower(child, readBelow))
            .mapSubqueries(this::lowerWhole)
            .mapExpressions(expression -> expression.transformUp(this::lower));
    if (node instanceof Join join && join.type() == JoinType.MARK) {
      return MarkJoins.lower(join, ids);
    }
    if (node instanceof Join join && join.type() == JoinType.SINGLE) {
      return SingleJoins.lower(join, read, repeatability, ids);
    }
    if (node instanceof GroupingSets grouping) {
      return groupingIds.lower(grouping, read.contains(grouping.groupingId()));
    }
    if (node instanceof Distinct distinct) {
      return lower(
          Aggregate.grouped(Array.narrow(distinct.output()), Array.empty(), distinct.child()));
    }
    return node instanceof Aggregate aggregate ? lower(aggregate) : node;
  }

  /** Substrait takes every aggregate without keys for a global one, and has none without fields. */
  private LogicalPlan lower(Aggregate aggregate) {
    if (aggregate.isGlobal() && aggregate.aggregates().isEmpty()) {
      return Values.oneRow();
    }
    LogicalPlan lowered = ExtremeStrings.lower(aggregate, ids);
    if (lowered != aggregate || aggregate.isGlobal() || !aggregate.keys().isEmpty()) {
      return lowered;
    }
    Alias rows = ids.alias(Builtins.call("count", Literal.of(1)), "rows");
    LogicalPlan counted = Aggregate.global(aggregate.aggregates().append(rows), aggregate.child());
    return new Project(
        aggregate.output(), new Filter(Builtins.call(">", rows.column(), Literal.of(0L)), counted));
  }

  private Expression lower(Expression expression) {
    if (expression instanceof Subquery in && in.operands().size() > 1) {
      Expression equal = And.of(in.operands().zipWith(in.plan().output(), Expressions::equal));
      return MarkJoins.anyOf(equal, in.plan(), ids);
    }
    return groupingIds.lowerBits(expression);
  }
}
