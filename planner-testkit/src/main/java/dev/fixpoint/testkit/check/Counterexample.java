package dev.fixpoint.testkit.check;

import dev.fixpoint.plan.LogicalPlan;

/** A rewrite, with the tables in its plans, and what is wrong with it. */
public record Counterexample(Rewrite rewrite, Fault fault) {
  public LogicalPlan plan() {
    return rewrite.before();
  }
}
