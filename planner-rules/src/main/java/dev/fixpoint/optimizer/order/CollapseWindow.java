package dev.fixpoint.optimizer.order;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;

/**
 * Merges two windows that partition and order the rows alike, also across a projection.
 *
 * <pre>Window([f], Window([g], x))  →  Window([g, f], x)</pre>
 *
 * A window changes no row but adds to it, so the upper one sees the same rows below the lower one,
 * provided that it reads nothing computed in between.
 */
public final class CollapseWindow extends NodeRule<Window> {
  public CollapseWindow() {
    super(Window.class);
  }

  @Override
  public LogicalPlan apply(Window upper, RuleContext context) {
    LogicalPlan between = upper.child();
    LogicalPlan below = between instanceof Project project ? project.child() : between;
    if (!(below instanceof Window lower)
        || !upper.call(0).sharesWindowWith(lower.call(0))
        || !upper.references().isSubsetOf(lower.child().outputSet())
        || upper.expressionsContain(Trait.NONDETERMINISTIC)
        || between.expressionsContain(Trait.NONDETERMINISTIC)) {
      return upper;
    }
    Window both = new Window(lower.functions().appendAll(upper.functions()), lower.child());
    return between instanceof Project project
        ? new Project(project.items().appendAll(upper.functions().map(Alias::column)), both)
        : both;
  }
}
