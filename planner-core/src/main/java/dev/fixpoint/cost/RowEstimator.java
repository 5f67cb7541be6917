package dev.fixpoint.cost;

import dev.fixpoint.plan.LogicalPlan;

/** An engine's own estimate of a node's rows, in the place of the built-in one. */
@FunctionalInterface
public interface RowEstimator {
  RowEstimator BUILT_IN = (node, builtIn) -> builtIn;

  /**
   * It is asked about each node after its children, and about the joins that join ordering tries.
   *
   * @param builtIn the built-in estimate, from this estimator's figures for the node's children
   */
  double rows(LogicalPlan node, double builtIn);
}
