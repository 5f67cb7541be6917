package dev.fixpoint.optimizer.reduction;

import static java.lang.Math.max;

import dev.fixpoint.cost.Estimates;
import dev.fixpoint.expr.And;
import dev.fixpoint.optimizer.joingraph.JoinGraph;
import dev.fixpoint.optimizer.joingraph.JoinInput;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;

/**
 * Spares an aggregate or an unnested subquery the keys that a join will drop, by a semi join with a
 * copy of the join's selective input.
 *
 * <pre>
 * Join(Filter(brand = 'x', part), Aggregate([k], [avg(q)], lineitem), part.k = k)
 *   →  Join(Filter(brand = 'x', part),
 *           Aggregate([k], [avg(q)], Join(SEMI, lineitem, Filter(brand = 'x', part))), part.k = k)
 * </pre>
 *
 * Every row of the result has a key that the copied input has, so the rows that the semi join drops
 * could only have joined rows that are dropped anyway. It drops whole groups and partitions. The
 * copied input must give the same rows again.
 */
public final class PushSemiJoinIntoAggregate extends PlanPass {
  /** The semi join must keep at most this share of the rows. */
  private static final double MAX_KEPT = 0.25;

  /** The work that is saved must be this many times the semi join's own cost. */
  private static final double MIN_GAIN = 2;

  /** The search is cubic in the inputs, and each success copies some. */
  private static final int MAX_INPUTS = 20;

  private static final int MAX_COPIED_NODES = 200;

  public PushSemiJoinIntoAggregate() {}

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.JOIN);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    context.estimates().defineCtes(plan);
    return rewrite(plan, context);
  }

  private static LogicalPlan rewrite(LogicalPlan node, RuleContext context) {
    if (!node.contains(Trait.JOIN)) {
      return node;
    }
    if (!JoinGraph.startsAt(node) || !hasCostlyInput(node)) {
      return JoinGraph.startsAt(node)
          ? node
          : node.mapChildren(child -> rewrite(child, context))
              .mapSubqueries(subquery -> rewrite(subquery, context));
    }
    context.deadline().check();
    JoinGraph graph = new JoinGraph(node);
    List<LogicalPlan> inputs = new ArrayList<>();
    for (JoinInput input : graph.inputs()) {
      boolean isEligible =
          KeyPath.isCostly(input.plan())
              && graph.inputs().size() <= MAX_INPUTS
              && !(context.isStrict() && node.canFail());
      inputs.add(rewrite(isEligible ? reduce(input, graph, context) : input.plan(), context));
    }
    return graph.asWritten(inputs);
  }

  /** A quick test that spares most trees of joins their graph. */
  private static boolean hasCostlyInput(LogicalPlan root) {
    return root.contains(Trait.AGGREGATE)
        || root.contains(Trait.WINDOW)
        || root.exists(node -> node instanceof Join join && join.right().contains(Trait.JOIN));
  }

  private static LogicalPlan reduce(JoinInput target, JoinGraph graph, RuleContext context) {
    Estimates estimates = context.estimates();
    KeyPath path = KeyPath.from(target.plan(), Reducer.keysOf(target, graph));
    boolean holdsJoins = JoinGraph.startsAt(path.bottom());
    if (path.keys().isEmpty()
        || (path.above().isEmpty() && !holdsJoins)
        || !estimates.of(target.plan()).isFromStatistics()
        || showsNewRowsToFallible(target, graph)) {
      return target.plan();
    }
    Array<Reducer> reducers =
        Array.ofAll(graph.inputs())
            .filter(input -> input != target && isCopyable(input.plan(), context))
            .flatMap(input -> Option.of(Reducer.of(input, graph)));
    double saveable =
        estimates.cost(target.plan())
            - (holdsJoins ? scanCost(path.bottom(), estimates) : estimates.cost(path.bottom()));
    Reducer best = null;
    double bestGain = 0;
    for (Reducer source : reducers.filter(each -> !each.matching(path.keys()).isEmpty())) {
      Reducer narrowed =
          reducers
              .filter(neighbor -> neighbor != source)
              .sortBy(neighbor -> estimates.rows(neighbor.plan()))
              .foldLeft(source, (reducer, neighbor) -> reducer.narrowedBy(neighbor, estimates));
      for (Reducer reducer : Array.of(source, narrowed)) {
        Join semi = semiJoin(path, reducer);
        double kept = estimates.rows(semi) / max(1, estimates.rows(path.bottom()));
        double gain =
            saveable * (1 - kept)
                - MIN_GAIN * (estimates.cost(semi) - estimates.cost(path.bottom()));
        if (kept <= MAX_KEPT && gain > bestGain) {
          best = reducer;
          bestGain = gain;
        }
      }
    }
    return best == null ? target.plan() : path.withBottom(semiJoin(path, best.copy(context.ids())));
  }

  private static double scanCost(LogicalPlan plan, Estimates estimates) {
    return plan.collect(Relation.class).map(estimates::cost).sum().doubleValue();
  }

  /**
   * A row that loses its match passes a left, anti or mark join changed, until the copied input's
   * join drops it.
   */
  private static boolean showsNewRowsToFallible(JoinInput target, JoinGraph graph) {
    return target.type().keepsUnmatchedLeft()
        && (graph.conditions().stream().anyMatch(condition -> condition.conjunct().canFail())
            || graph.inputs().stream()
                .anyMatch(
                    input ->
                        input != target
                            && input.join() != null
                            && input.join().expressionsContain(Trait.CAN_FAIL)));
  }

  private static boolean isCopyable(LogicalPlan plan, RuleContext context) {
    return plan.size() <= MAX_COPIED_NODES
        && !plan.contains(Trait.WITH)
        && context.estimates().of(plan).isFromStatistics()
        && context.facts().isRepeatable(plan);
  }

  private static Join semiJoin(KeyPath path, Reducer reducer) {
    return new Join(
        JoinType.SEMI, path.bottom(), reducer.plan(), And.of(reducer.matching(path.keys())));
  }
}
