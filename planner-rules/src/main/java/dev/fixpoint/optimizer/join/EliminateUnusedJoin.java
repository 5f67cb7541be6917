package dev.fixpoint.optimizer.join;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.optimizer.aggregate.Aggregates;
import dev.fixpoint.optimizer.predicate.Conjuncts;
import dev.fixpoint.optimizer.predicate.Side;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Removes a join of which only one side is read, if the other cannot change the result.
 *
 * <pre>Project(l.a, Join(LEFT, l, r, l.k = r.key))  →  Project(l.a, l)</pre>
 *
 * Each row of the side that is read must come out once: it is kept without a match and has at most
 * one, or the other side is exactly one row. Below an aggregate that ignores duplicates, at least
 * once is enough.
 */
public final class EliminateUnusedJoin extends NodeRule<LogicalPlan> {
  public EliminateUnusedJoin() {
    super(
        LogicalPlan.class,
        PlanPattern.of(Join.class),
        PlanPattern.of(Project.class, Join.class),
        PlanPattern.of(UnaryPlan.class, Project.class));
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.JOIN);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    if (node instanceof Join join) {
      // No projection stands above a join whose other side has no columns to drop.
      return join.type().outputsRight()
              && (join.left().outputSet().isEmpty() || join.right().outputSet().isEmpty())
          ? sideThatSuffices(join, join.outputSet(), false, context.facts())
          : join;
    }
    if (node instanceof Project project) {
      return withoutJoin(project, false, context.facts());
    }
    if (node instanceof UnaryPlan unary
        && unary.child() instanceof Project project
        && project.child() instanceof Join
        && Aggregates.ignoresDuplicates(unary)
        && !Conjuncts.isNondeterministic(project)) {
      return unary.withChild(withoutJoin(project, true, context.facts()));
    }
    return node;
  }

  private static LogicalPlan withoutJoin(
      Project project, boolean mayDropDuplicates, PlanFacts facts) {
    return project.child() instanceof Join join
        ? project.withChild(sideThatSuffices(join, project.references(), mayDropDuplicates, facts))
        : project;
  }

  /** The side that can stand for the join where these columns are read; else the join itself. */
  private static LogicalPlan sideThatSuffices(
      Join join, ColumnSet read, boolean mayDropDuplicates, PlanFacts facts) {
    if (join.type() == JoinType.MARK) {
      return read.contains(join.markColumn()) ? join : join.left();
    }
    for (Side side : Side.BOTH) {
      LogicalPlan unused = side.other().of(join);
      if (keepsEachRow(side, join, facts)
          && !read.intersects(unused.outputSet())
          && (mayDropDuplicates
              || join.type() == JoinType.SINGLE
              || facts.matchesAtMostOnce(unused, join.condition()))) {
        return side.of(join);
      }
    }
    return join;
  }

  private static boolean keepsEachRow(Side side, Join join, PlanFacts facts) {
    return switch (join.type()) {
      case LEFT, SINGLE -> side == Side.LEFT;
      case RIGHT -> side == Side.RIGHT;
      case INNER -> !join.hasCondition() && facts.minRows(side.other().of(join)) > 0;
      default -> false;
    };
  }
}
