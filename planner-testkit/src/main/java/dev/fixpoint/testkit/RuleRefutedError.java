package dev.fixpoint.testkit;

import dev.fixpoint.plan.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** A rule is wrong. The message shows how. */
public final class RuleRefutedError extends AssertionError {
  private final transient LogicalPlan plan;

  RuleRefutedError(String report, LogicalPlan plan, @Nullable Throwable cause) {
    super(report, cause);
    this.plan = plan;
  }

  /**
   * The smallest plan that was found to show the fault. Its Relation nodes hold the tables with
   * their rows.
   */
  public LogicalPlan plan() {
    return plan;
  }
}
