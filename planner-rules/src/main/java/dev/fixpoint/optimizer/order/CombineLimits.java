package dev.fixpoint.optimizer.order;

import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import org.jspecify.annotations.Nullable;

/**
 * Merges two limits into the overlap of their ranges, also across a projection.
 *
 * <pre>Limit(4 OFFSET 3, Limit(5 OFFSET 2, x))  →  Limit(2 OFFSET 5, x)</pre>
 *
 * A nondeterministic projection stays between them, so that it meets the same rows.
 */
public final class CombineLimits extends NodeRule<Limit> {
  /** Spark takes no limit that ends later. */
  private static final long LAST_ROW = Integer.MAX_VALUE;

  public CombineLimits() {
    super(Limit.class);
  }

  @Override
  public LogicalPlan apply(Limit upper, RuleContext context) {
    LogicalPlan child = upper.child();
    if (child instanceof Project project && !project.expressionsContain(Trait.NONDETERMINISTIC)) {
      Limit merged = merged(upper, project.child());
      return merged == null ? upper : project.withChild(merged);
    }
    Limit merged = merged(upper, child);
    return merged == null ? upper : merged;
  }

  private static @Nullable Limit merged(Limit upper, LogicalPlan below) {
    if (!(below instanceof Limit lower) || upper.offset() > LAST_ROW - lower.offset()) {
      return null;
    }
    long left =
        lower.count() == Limit.ALL ? Limit.ALL : Math.max(0, lower.count() - upper.offset());
    Limit merged =
        new Limit(Math.min(upper.count(), left), lower.offset() + upper.offset(), lower.child());
    return merged.count() == Limit.ALL || merged.end() <= LAST_ROW ? merged : null;
  }
}
