package dev.fixpoint.interop.service;

import dev.fixpoint.compare.witness.PlanWriter;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.plan.LogicalPlan;

/** Lets the test kit show a counterexample's plans as SQL. */
public final class SparkPlanWriter implements PlanWriter {
  @Override
  public String sparkSql(LogicalPlan plan) {
    return SqlDialect.spark().write(plan);
  }
}
