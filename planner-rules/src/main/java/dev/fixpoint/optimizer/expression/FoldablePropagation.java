package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Computes a projection or a filter from the constants that its input's columns are known to be.
 *
 * <pre>Project(a + 1, Filter(a = 5, x))  →  Project(5 + 1, Filter(a = 5, x))</pre>
 *
 * A column is no constant above an outer join that pads it, or a union whose branches differ.
 */
public final class FoldablePropagation extends NodeRule<UnaryPlan> {
  public FoldablePropagation() {
    super(UnaryPlan.class, PlanPattern.of(Filter.class), PlanPattern.of(Project.class));
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.PROJECT, Trait.FILTER);
  }

  @Override
  public LogicalPlan apply(UnaryPlan node, RuleContext context) {
    if (!(node instanceof Filter
        || (node instanceof Project project && !project.onlySelectsColumns()))) {
      return node;
    }
    Constraints input = context.facts().constraints(node.child());
    ColumnSet constant = input.constantColumns();
    if (!constant.intersects(node.references())) {
      return node;
    }
    return node.mapExpressions(
        root ->
            isHandedOn(root, node) || !root.references().intersects(constant)
                ? root
                : DerivedConditions.withConstantsOf(input, root));
  }

  private static boolean isHandedOn(Expression root, LogicalPlan node) {
    return node instanceof Project && root instanceof Column;
  }
}
