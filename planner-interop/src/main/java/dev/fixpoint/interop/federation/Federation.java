package dev.fixpoint.interop.federation;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.support.NeededColumns;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;

/**
 * Hands each source the largest subplans that its dialect can write, as {@link RemoteQuery} nodes.
 *
 * <pre>
 * Planner.builder().catalog(shop).catalog(lake).batch(Phase.OPERATORS, Federation.over(sources))
 * </pre>
 *
 * It works in two walks. The first makes those subplans larger: it joins each source's tables with
 * each other first, and moves conditions, partial aggregates and top-Ns below what must run here.
 * The second replaces them, from the top. It belongs in {@code Phase.OPERATORS}, before cost-based
 * rules put aggregates between the tables of a source.
 */
public final class Federation extends PlanPass {
  private final Array<RemoteSource> sources;

  private Federation(Array<RemoteSource> sources) {
    this.sources = sources;
  }

  /**
   * The batch for {@code Planner.Builder.batch}. A table belongs to the first source that holds it.
   */
  public static Batch over(Iterable<? extends RemoteSource> sources) {
    return Batch.once("Federation", new Federation(Array.ofAll(sources)));
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.RELATION);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    context.estimates().defineCtes(plan);
    Walk walk = new Walk(new SourceChoice(sources, context), context);
    // Each level takes several frames here.
    return DeepStack.callFor(2 * plan.height(), () -> walk.query(plan));
  }

  private record Walk(SourceChoice choice, RuleContext context) {
    LogicalPlan query(LogicalPlan plan) {
      return choice.readsSomeSource(plan) ? replace(enlarge(plan), plan.outputSet()) : plan;
    }

    private LogicalPlan enlarge(LogicalPlan plan) {
      context.deadline().check();
      if (!choice.readsSomeSource(plan) || choice.sourceOf(plan) != null) {
        return plan;
      }
      if (JoinGathering.startsAt(plan, context)) {
        return JoinGathering.of(plan, this::enlarge, choice, context);
      }
      LogicalPlan node = plan.mapChildren(this::enlarge);
      if (node instanceof Filter filter) {
        return split(filter);
      }
      if (node instanceof Aggregate aggregate) {
        return new PartialAggregation(choice, context).of(aggregate);
      }
      return node instanceof Limit limit ? belowProjections(limit) : node;
    }

    private LogicalPlan split(Filter filter) {
      Array<Expression> pushed = choice.pushable(filter.conjuncts(), filter.child());
      return pushed.isEmpty()
          ? filter
          : Filter.of(filter.conjuncts().removeAll(pushed), Filter.of(pushed, filter.child()));
    }

    /**
     * {@code Limit(Sort(Project(x))) → Project(Limit(Sort(x)))}, if a source can then run the
     * top-N.
     */
    private LogicalPlan belowProjections(Limit limit) {
      if (choice.sourceOf(limit) != null) {
        return limit;
      }
      Sort sort = limit.child() instanceof Sort sorted ? sorted : null;
      if (!((sort == null ? limit.child() : sort.child()) instanceof Project project)
          || project.expressionsContain(Trait.NONDETERMINISTIC)
          || project.expressionsContain(Trait.SUBQUERY)) {
        return limit;
      }
      Substitution inlining = Substitution.inlining(project.items());
      LogicalPlan input =
          sort == null
              ? project.child()
              : new Sort(
                  sort.keys().map(key -> key.withKey(inlining.apply(key.key()))), project.child());
      Limit lower = new Limit(limit.count(), limit.offset(), input);
      LogicalPlan moved = belowProjections(lower);
      return moved != lower || choice.sourceOf(lower) != null ? project.withChild(moved) : limit;
    }

    /** The result has at least those of the plan's columns that are read. */
    private LogicalPlan replace(LogicalPlan plan, ColumnSet read) {
      if (!choice.readsSomeSource(plan)) {
        return plan;
      }
      LogicalPlan remote = choice.delegate(plan, read);
      if (remote != null) {
        return remote;
      }
      return plan.mapChildren(child -> replace(child, NeededColumns.of(child, plan, read)))
          .mapSubqueries(this::query);
    }
  }
}
