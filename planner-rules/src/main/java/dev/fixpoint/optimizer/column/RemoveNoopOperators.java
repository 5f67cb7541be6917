package dev.fixpoint.optimizer.column;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Removes a projection that hands on its child's columns as they are, and in their order.
 *
 * <pre>Project(columns of x, x)  →  x</pre>
 */
public final class RemoveNoopOperators extends NodeRule<Project> {
  public RemoveNoopOperators() {
    super(Project.class);
  }

  @Override
  public LogicalPlan apply(Project project, RuleContext context) {
    LogicalPlan child = project.child();
    boolean changesNothing =
        project.outputSet().equals(child.outputSet()) && project.items().equals(child.output());
    return changesNothing ? child : project;
  }
}
