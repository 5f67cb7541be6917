package dev.fixpoint.compare.witness;

import dev.fixpoint.plan.LogicalPlan;

/**
 * A service of planner-interop for the test kit, which cannot depend on it: its tests use the kit.
 */
public interface PlanWriter {
  /** Throws a SqlException for a plan that Spark SQL cannot say. */
  String sparkSql(LogicalPlan plan);
}
