package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.control.Option;
import java.util.function.UnaryOperator;

/**
 * Computes a projection from the constants that its input's columns are known to be.
 *
 * <pre>Project(a + 1, Filter(a = 5, x))  →  Project(5 + 1, Filter(a = 5, x))</pre>
 *
 * A column is no constant above an outer join that pads it, or a union whose branches differ.
 */
public final class FoldablePropagation extends NodeRule<Project> {
  public FoldablePropagation() {
    super(Project.class);
  }

  @Override
  public LogicalPlan apply(Project project, RuleContext context) {
    if (project.onlySelectsColumns()) {
      return project;
    }
    Constraints input = context.facts().constraints(project.child());
    ColumnSet constant = input.constantColumns();
    if (!constant.intersects(project.references())) {
      return project;
    }
    UnaryOperator<Expression> replace =
        node ->
            node instanceof Column column && constant.contains(column)
                ? Option.<Expression>narrow(input.constantOf(column)).getOrElse(node)
                : node;
    return project.mapExpressions(
        item -> item instanceof Alias ? item.transformUp(Trait.COLUMN, replace) : item);
  }
}
