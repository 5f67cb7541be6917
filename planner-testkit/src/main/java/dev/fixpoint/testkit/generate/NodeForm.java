package dev.fixpoint.testkit.generate;

import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Hint;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Repartition;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import io.vavr.collection.Array;
import java.util.function.Function;

/** One way to build a plan node, and how often it is chosen against the other forms' weights. */
record NodeForm(
    Class<? extends LogicalPlan> kind, int weight, Function<PlanDraw, LogicalPlan> make) {
  static final Array<NodeForm> STANDARD =
      Array.of(
          new NodeForm(Filter.class, 40, RowNodes::filter),
          new NodeForm(Project.class, 26, RowNodes::project),
          new NodeForm(Filter.class, 3, WindowNodes::topRows),
          new NodeForm(
              Project.class,
              7,
              draw ->
                  stack(
                      draw,
                      RowNodes::project,
                      rest -> stack(rest, RowNodes::filter, JoinNodes::join))),
          new NodeForm(
              Project.class, 4, draw -> stack(draw, RowNodes::project, GroupingNodes::aggregate)),
          new NodeForm(
              Filter.class, 5, draw -> stack(draw, RowNodes::filter, GroupingNodes::aggregate)),
          new NodeForm(
              Aggregate.class, 4, draw -> stack(draw, GroupingNodes::aggregate, JoinNodes::join)),
          new NodeForm(Join.class, 40, JoinNodes::join),
          new NodeForm(Join.class, 5, JoinNodes::joinOfThree),
          new NodeForm(LateralJoin.class, 5, JoinNodes::lateralJoin),
          new NodeForm(Aggregate.class, 20, GroupingNodes::aggregate),
          new NodeForm(GroupingSets.class, 6, GroupingNodes::groupingSets),
          new NodeForm(Window.class, 9, WindowNodes::window),
          new NodeForm(Distinct.class, 11, draw -> new Distinct(draw.input())),
          new NodeForm(Sort.class, 9, RowNodes::sort),
          new NodeForm(Limit.class, 16, RowNodes::limit),
          new NodeForm(Generate.class, 5, RowNodes::generate),
          new NodeForm(
              SubqueryAlias.class, 2, draw -> new SubqueryAlias(Array.of("q"), draw.input())),
          new NodeForm(Barrier.class, 3, draw -> new Barrier(draw.input())),
          new NodeForm(Hint.class, 1, draw -> new Hint("BROADCAST", Array.empty(), draw.input())),
          new NodeForm(Repartition.class, 1, RowNodes::repartition),
          new NodeForm(Union.class, 12, CombiningNodes::union),
          new NodeForm(SetOperation.class, 9, CombiningNodes::setOperation),
          new NodeForm(With.class, 6, CombiningNodes::with),
          new NodeForm(RecursiveUnion.class, 2, CombiningNodes::recursiveUnion),
          // Leaves come where the size runs out; these two are listed so that a shape can name
          // them.
          new NodeForm(Relation.class, 0, LeafNodes::relation),
          new NodeForm(Values.class, 0, LeafNodes::values));

  /**
   * One node over another, as they often stand in queries; unless a shape says what is below the
   * first.
   */
  private static LogicalPlan stack(
      PlanDraw draw, Function<PlanDraw, LogicalPlan> upper, Function<PlanDraw, LogicalPlan> lower) {
    return draw.hasDemandedInput() ? upper.apply(draw) : draw.make(upper, Array.of(lower));
  }
}
