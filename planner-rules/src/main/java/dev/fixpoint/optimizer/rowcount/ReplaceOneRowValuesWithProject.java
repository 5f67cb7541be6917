package dev.fixpoint.optimizer.rowcount;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Writes a VALUES of one row as a projection, through which the other rules see its constants.
 *
 * <pre>Values([a, b], (1, 2))  →  Project(1 AS a, 2 AS b, one row)</pre>
 *
 * Either computes each expression once.
 */
public final class ReplaceOneRowValuesWithProject extends NodeRule<Values> {
  public ReplaceOneRowValuesWithProject() {
    super(Values.class);
  }

  @Override
  public LogicalPlan apply(Values values, RuleContext context) {
    return values.rowCount() == 1 && !values.output().isEmpty()
        ? new Project(values.row(0).zipWith(values.output(), Alias::new), Values.oneRow())
        : values;
  }
}
