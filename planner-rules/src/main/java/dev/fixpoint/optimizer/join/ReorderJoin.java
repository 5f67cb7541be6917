package dev.fixpoint.optimizer.join;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Reorders a tree of inner joins so that it has no cross product where a condition connects its
 * inputs.
 *
 * <pre>Join(Join(a, b), c, a.k = c.k AND b.k = c.k)  →  Join(Join(a, c, a.k = c.k), b, b.k = c.k)
 * </pre>
 *
 * Inner joins are associative and commutative, and a projection restores the order of the columns.
 * There are no statistics, so the written order stays as far as it can, and entirely unless a cross
 * product goes, or can wait until after all other joins.
 */
public final class ReorderJoin extends PlanPass {
  public ReorderJoin() {}

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.CROSS_JOIN);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    if (!plan.contains(Trait.CROSS_JOIN)) {
      return plan;
    }
    if (!(plan instanceof Join join && isReorderable(join))) {
      return plan.mapChildren(child -> apply(child, context))
          .mapSubqueries(subquery -> apply(subquery, context));
    }
    Tree tree = new Tree();
    LogicalPlan written = flatten(join, tree, context);
    if (tree.crossProducts == 0
        || tree.conjuncts.isEmpty()
        || (context.isStrict() && plan.canFail())) {
      return written;
    }
    ConnectedJoinOrder order =
        new ConnectedJoinOrder(tree.inputs, tree.conjuncts, context.deadline());
    boolean isBetter =
        order.crossProducts() < tree.crossProducts || (tree.crossesEarly && !order.crossesEarly());
    return isBetter ? Project.of(plan.output(), order.plan()) : written;
  }

  /** The parts of one tree of inner joins, from the left and from the bottom. */
  private static final class Tree {
    final List<LogicalPlan> inputs = new ArrayList<>();
    final List<Expression> conjuncts = new ArrayList<>();
    int crossProducts;

    /** Whether a cross product stands below a join with a condition. */
    boolean crossesEarly;
  }

  /** Collects the tree's parts, and returns it with the trees inside those parts reordered. */
  private LogicalPlan flatten(LogicalPlan node, Tree tree, RuleContext context) {
    if (node instanceof Project project
        && project.child() instanceof Join join
        && isReorderable(join)
        && project.onlySelectsColumns()) {
      return project.withChild(flatten(join, tree, context));
    }
    if (!(node instanceof Join join && isReorderable(join))) {
      LogicalPlan input = apply(node, context);
      tree.inputs.add(input);
      return input;
    }
    int crossProductsElsewhere = tree.crossProducts;
    Join rebuilt =
        (Join)
            join.withSides(
                    flatten(join.left(), tree, context), flatten(join.right(), tree, context))
                .mapSubqueries(subquery -> apply(subquery, context));
    rebuilt.conjuncts().forEach(tree.conjuncts::add);
    tree.crossesEarly |= rebuilt.hasCondition() && tree.crossProducts > crossProductsElsewhere;
    tree.crossProducts += rebuilt.hasCondition() ? 0 : 1;
    return rebuilt;
  }

  private static boolean isReorderable(Join join) {
    return join.type() == JoinType.INNER && join.condition().isDeterministic();
  }
}
