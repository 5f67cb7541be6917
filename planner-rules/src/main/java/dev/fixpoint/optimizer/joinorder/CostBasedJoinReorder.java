package dev.fixpoint.optimizer.joinorder;

import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.optimizer.joingraph.JoinGraph;
import dev.fixpoint.optimizer.predicate.Conjuncts;
import dev.fixpoint.optimizer.regroup.Decomposition;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Orders each tree of joins by cost, and aggregates between the joins where that pays.
 *
 * <pre>
 * SELECT u.name, count(*) FROM users u, posts p, badges b
 * WHERE p.owner = u.id AND b.owner = u.id GROUP BY u.name
 *
 * Aggregate [name], [count(1)]         Aggregate [name], [sum(n * m)]
 * └─ Join b.owner = u.id               └─ Join b.owner = u.id
 *    ├─ Join p.owner = u.id       →       ├─ Join p.owner = u.id
 *    │  ├─ users                          │  ├─ users
 *    │  └─ posts                          │  └─ Aggregate [p.owner], [count(1) AS n] posts
 *    └─ badges                            └─ Aggregate [b.owner], [count(1) AS m] badges
 * </pre>
 *
 * {@link JoinGraph} says which orders are sound, and {@link Assembly} why the aggregates are. Where
 * duplicates do not count, a join whose one side is not read again becomes a semi join. A tree
 * keeps its written order unless all its tables have statistics.
 */
public final class CostBasedJoinReorder extends PlanPass {
  public CostBasedJoinReorder() {}

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.JOIN);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    context.estimates().defineCtes(plan);
    LogicalPlan reordered = new Walk(context).query(plan);
    return reordered.equals(plan) ? plan : reordered;
  }

  private record Walk(RuleContext context) {
    LogicalPlan query(LogicalPlan plan) {
      return rewrite(
          plan.transformUp(
              Trait.SUBQUERY,
              node ->
                  node.expressionsContain(Trait.SUBQUERY)
                      ? node.mapSubqueries(this::query)
                      : node));
    }

    private LogicalPlan rewrite(LogicalPlan node) {
      if (!node.contains(Trait.JOIN)) {
        return node;
      }
      if (node instanceof Aggregate || node instanceof GroupingSets) {
        return aggregate((UnaryPlan) node);
      }
      return JoinGraph.startsAt(node) ? joins(node, false) : node.mapChildren(this::rewrite);
    }

    /** Rewrites the right side of a semi, anti or mark join. */
    private LogicalPlan ignoringDuplicates(LogicalPlan node) {
      if (JoinGraph.startsAt(node)) {
        return joins(node, true);
      }
      boolean handsOn =
          (node instanceof Project || node instanceof Union) && !Conjuncts.isNondeterministic(node);
      return handsOn ? node.mapChildren(this::ignoringDuplicates) : rewrite(node);
    }

    private LogicalPlan joins(LogicalPlan root, boolean ignoresDuplicates) {
      JoinGraph graph = new JoinGraph(root);
      List<LogicalPlan> inputs = inputsOf(graph);
      if (!mayReorder(root, inputs)) {
        return graph.asWritten(inputs);
      }
      Array<NamedExpression> items =
          root.output().map(column -> column.withExpression(graph.resolve(column)));
      Demands demands =
          ignoresDuplicates
              ? Demands.distinct(graph, items.map(NamedExpression::expression))
              : Demands.everyRow(graph);
      return Project.of(items, best(graph, inputs, demands).plan());
    }

    private LogicalPlan aggregate(UnaryPlan node) {
      Project computed =
          node.child() instanceof Project project
                  && !JoinGraph.startsAt(project)
                  && canInline(project)
              ? project
              : null;
      LogicalPlan root = computed == null ? node.child() : computed.child();
      if (!JoinGraph.startsAt(root)) {
        return node.mapChildren(this::rewrite);
      }
      JoinGraph graph = new JoinGraph(root);
      Substitution inlining =
          Substitution.inlining(
              computed == null ? Array.<NamedExpression>empty() : computed.items());
      Decomposition decomposition =
          Decomposition.of(node, expression -> graph.resolve(inlining.apply(expression)));
      if (decomposition == null) {
        return node.mapChildren(this::rewrite);
      }
      List<LogicalPlan> inputs = inputsOf(graph);
      if (!mayReorder(root, inputs)) {
        return node.withChild(
            computed == null
                ? graph.asWritten(inputs)
                : computed.withChild(graph.asWritten(inputs)));
      }
      Assembly.Part joined = best(graph, inputs, Demands.of(graph, decomposition));
      return joined.isUnaggregated()
          ? decomposition.undivided(joined.plan())
          : decomposition.finish(joined.plan(), joined::lastStep, context.ids());
    }

    private static boolean canInline(Project project) {
      return !project.expressionsContain(Trait.NONDETERMINISTIC)
          && !project.expressionsContain(Trait.SUBQUERY)
          && project.items().forAll(item -> item.size() <= 32);
    }

    private List<LogicalPlan> inputsOf(JoinGraph graph) {
      List<LogicalPlan> inputs = new ArrayList<>();
      graph
          .inputs()
          .forEach(
              input ->
                  inputs.add(
                      input.type().outputsRight()
                          ? rewrite(input.plan())
                          : ignoringDuplicates(input.plan())));
      return inputs;
    }

    private boolean mayReorder(LogicalPlan root, List<LogicalPlan> inputs) {
      return !(context.isStrict() && root.canFail())
          && inputs.stream().allMatch(input -> context.estimates().of(input).isFromStatistics());
    }

    private Assembly.Part best(JoinGraph graph, List<LogicalPlan> inputs, Demands demands) {
      Candidate best =
          new JoinSearch(graph, new Steps(graph, inputs, demands, context), context.deadline())
              .best();
      return new Assembly(graph, inputs, demands, context.ids()).of(best);
    }
  }
}
