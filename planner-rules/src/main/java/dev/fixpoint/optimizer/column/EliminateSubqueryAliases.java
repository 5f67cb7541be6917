package dev.fixpoint.optimizer.column;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;

/**
 * Removes the names that relations had in the query.
 *
 * <pre>SubqueryAlias(name, x)  →  x</pre>
 *
 * Once references are resolved to columns, nothing depends on those names.
 */
public final class EliminateSubqueryAliases extends NodeRule<SubqueryAlias> {
  public EliminateSubqueryAliases() {
    super(SubqueryAlias.class);
  }

  @Override
  public LogicalPlan apply(SubqueryAlias alias, RuleContext context) {
    return alias.child();
  }
}
