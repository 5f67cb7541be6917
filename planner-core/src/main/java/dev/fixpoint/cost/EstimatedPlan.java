package dev.fixpoint.cost;

/** An engine's node that gives its own estimate, usually that of a plan which it stands for. */
public interface EstimatedPlan {
  Estimate estimate(Estimates estimates);
}
