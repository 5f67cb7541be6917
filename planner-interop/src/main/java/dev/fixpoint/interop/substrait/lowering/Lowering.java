package dev.fixpoint.interop.substrait.lowering;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.support.NeededColumns;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import io.vavr.collection.Array;

/** One pass over a plan, which tells each rewrite the columns that are read above its node. */
public final class Lowering {
  private final ColumnIds ids;
  private final PlanFacts facts = new PlanFacts();
  private final GroupingIdLowering groupingIds;

  private final boolean isForDataFusion44;
  private final Deadline deadline;

  private Lowering(LogicalPlan plan, boolean isForDataFusion44, Deadline deadline) {
    this.isForDataFusion44 = isForDataFusion44;
    this.deadline = deadline;
    this.ids = PlanIds.after(plan);
    this.groupingIds = new GroupingIdLowering(ids);
  }

  /** A plan with the same rows and columns. */
  public static LogicalPlan apply(LogicalPlan plan, boolean isForDataFusion44, Deadline deadline) {
    return new Lowering(plan, isForDataFusion44, deadline).lowerWhole(plan);
  }

  private LogicalPlan lowerWhole(LogicalPlan plan) {
    return lower(plan, plan.outputSet());
  }

  private LogicalPlan lower(LogicalPlan plan, ColumnSet read) {
    deadline.check();
    LogicalPlan node =
        plan.mapChildren(child -> lower(child, NeededColumns.of(child, plan, read)))
            .mapSubqueries(this::lowerWhole)
            .mapExpressions(expression -> expression.transformUp(this::lower));
    if (node instanceof Join join && join.type() == JoinType.MARK) {
      return MarkJoins.lower(join, ids);
    }
    if (node instanceof Join join && join.type() == JoinType.SINGLE) {
      return SingleJoins.lower(join, read, facts, ids);
    }
    if (node instanceof GroupingSets grouping) {
      return isForDataFusion44
          ? union(grouping)
          : groupingIds.lower(grouping, read.contains(grouping.groupingId()));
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
    if (isForDataFusion44
        && expression.isBuiltin("/")
        && expression.type() instanceof DecimalType result) {
      return withAllPlaces((Call) expression, result);
    }
    return groupingIds.lowerBits(expression);
  }

  /** One aggregate for each set, each over a copy of the input. */
  private LogicalPlan union(GroupingSets grouping) {
    if (!facts.isRepeatable(grouping)) {
      throw TypeMessages.lacking(
          "for this target, grouping sets over rows that could differ when they are read again");
    }
    groupingIds.note(grouping);
    Array<LogicalPlan> branches =
        grouping
            .sets()
            .map(
                set -> {
                  Array<NamedExpression> keys = Array.narrow(set.map(grouping.keys()::get));
                  Aggregate groups =
                      keys.isEmpty()
                          ? Aggregate.global(grouping.aggregates(), grouping.child())
                          : Aggregate.grouped(keys, grouping.aggregates(), grouping.child());
                  return new Project(
                      grouping
                          .output()
                          .map(
                              column ->
                                  groups.outputSet().contains(column)
                                      ? column
                                      : new Alias(
                                          column.equals(grouping.groupingId())
                                              ? Literal.of(grouping.groupingIdOf(set))
                                              : Literal.nullOf(column.type()),
                                          column)),
                      lower(groups));
                });
    return branches.size() == 1 ? branches.head() : new Union(branches, grouping.output());
  }

  /**
   * The consumer cuts a quotient off four places after its dividend's. It needs one to round by.
   */
  private static Expression withAllPlaces(Call quotient, DecimalType result) {
    int places = result.scale() + 1 - 4;
    return quotient.argument(0).type() instanceof DecimalType dividend && dividend.scale() < places
        ? Casts.cast(
            Builtins.call(
                "/",
                Casts.cast(
                    quotient.argument(0), DataTypes.decimal(DecimalType.MAX_PRECISION, places)),
                quotient.argument(1)),
            result)
        : quotient;
  }
}
