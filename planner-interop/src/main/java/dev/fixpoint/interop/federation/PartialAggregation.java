package dev.fixpoint.interop.federation;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.physical.SplitAggregate;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.support.NeededColumns;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Has sources compute the first step of an aggregate that none of them can run whole.
 *
 * <pre>
 * Aggregate([b.name], [sum(a.x)], Join(a.k = b.k, a, b))
 *   →  Aggregate([b.name], [sum(s)], Join(a.k = b.k, Aggregate([a.k], [sum(a.x) AS s], a), b))
 * </pre>
 *
 * The first step groups by every column that is read on the way up, so the joins and filters there
 * treat all rows of a group alike. Below a union, each branch gets the first step.
 */
final class PartialAggregation {
  private final SourceChoice choice;
  private final RuleContext context;

  PartialAggregation(SourceChoice choice, RuleContext context) {
    this.choice = choice;
    this.context = context;
  }

  LogicalPlan of(Aggregate original) {
    Aggregate aggregate = withoutProjection(original);
    SplitAggregate split =
        choice.sourceOf(original) != null
                || aggregate.expressionsContain(Trait.NONDETERMINISTIC)
                || aggregate.expressionsContain(Trait.SUBQUERY)
            ? null
            : SplitAggregate.of(aggregate, context.ids()).getOrNull();
    if (split == null) {
      return original;
    }
    Aggregate partial = split.partial();
    if (aggregate.child() instanceof Union union) {
      Array<LogicalPlan> branches =
          union.children().map(branch -> inBranch(partial, union, branch));
      return branches.exists(branch -> choice.sourceOf(branch) != null)
          ? split.finalOver(new Union(branches, partial.output()))
          : original;
    }
    Array<Alias> calls = partial.aggregates();
    LogicalPlan rows =
        calls.forAll(this::maySeeMoreRows)
            ? sink(calls, aggregate.child(), ColumnSet.referencedBy(aggregate.keys()))
            : null;
    return rows == null
        ? original
        : split.finalOver(new Project(aggregate.keys().appendAll(calls.map(Alias::column)), rows));
  }

  private static Aggregate withoutProjection(Aggregate aggregate) {
    if (!(aggregate.child() instanceof Project project)
        || project.expressionsContain(Trait.NONDETERMINISTIC)
        || project.expressionsContain(Trait.SUBQUERY)) {
      return aggregate;
    }
    Substitution inlining = Substitution.inlining(project.items());
    return like(
        aggregate,
        aggregate.keys().map(inlining::applyToEntry),
        aggregate.aggregates().map(call -> (Alias) inlining.applyToEntry(call)),
        project.child());
  }

  private LogicalPlan inBranch(Aggregate partial, Union union, LogicalPlan branch) {
    Substitution renaming = Substitution.of(union.output(), branch.output());
    Function<NamedExpression, Alias> copy =
        entry ->
            new Alias(renaming.apply(entry.expression()), context.ids().freshLike(entry.column()));
    return like(partial, partial.keys().map(copy), partial.aggregates().map(copy), branch);
  }

  private static Aggregate like(
      Aggregate model,
      Array<? extends NamedExpression> keys,
      Array<Alias> calls,
      LogicalPlan input) {
    return model.isGlobal()
        ? Aggregate.global(calls, input)
        : Aggregate.grouped(keys, calls, input);
  }

  /**
   * The first step meets rows that a join drops later. Overflow is the only error that it may add.
   */
  private boolean maySeeMoreRows(Alias call) {
    if (context.isStrict()) {
      return !call.canFail();
    }
    return !call.exists(
        part ->
            (part instanceof Cast cast && cast.rejectsSomeValues())
                || (part instanceof Call scalar
                    && scalar.routine().canFail(scalar.arguments())
                    && !scalar.is(Operator.ADD)
                    && !scalar.is(Operator.SUBTRACT)
                    && !scalar.is(Operator.MULTIPLY)));
  }

  /** The plan with the first step in one of its remote inputs; null if none can take it. */
  private @Nullable LogicalPlan sink(Array<Alias> calls, LogicalPlan plan, ColumnSet readAbove) {
    if (!ColumnSet.referencedBy(calls).isSubsetOf(plan.outputSet()) || !plan.isDeterministic()) {
      return null;
    }
    if (choice.sourceOf(plan) != null) {
      Array<Column> keys = plan.output().filter(readAbove::contains);
      Aggregate groups = Aggregate.grouped(keys, calls, plan);
      boolean helps =
          keys.forAll(key -> key.type().equalMeansIdentical() && key.type().isOrderable())
              && !context.facts().isUnique(plan, ColumnSet.of(keys));
      return helps && choice.sourceOf(groups) != null ? groups : null;
    }
    if (plan instanceof Project project && project.onlySelectsColumns()) {
      return sink(calls, project.child(), readAbove);
    }

    for (int side : sidesOf(plan)) {
      LogicalPlan child = plan.children().get(side);
      LogicalPlan input = sink(calls, child, NeededColumns.of(child, plan, readAbove));
      if (input != null) {
        return plan.withChildren(plan.children().update(side, input));
      }
    }
    return null;
  }

  /** The inputs whose rows are never padded with NULLs, the larger first. */
  private Array<Integer> sidesOf(LogicalPlan plan) {
    if (plan instanceof Join join && join.type() == JoinType.INNER) {
      return context.estimates().rows(join.left()) >= context.estimates().rows(join.right())
          ? Array.of(0, 1)
          : Array.of(1, 0);
    }
    return plan instanceof Filter || (plan instanceof Join join && !join.type().padsLeft())
        ? Array.of(0)
        : Array.empty();
  }
}
