package dev.fixpoint.cli.explain;

import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleChange;
import java.util.ArrayList;
import java.util.List;

/** One plan on a query's way from text to optimized plan. */
sealed interface Step {
  /** A rule has changed the plan. */
  record Change(RuleChange change) implements Step {}

  /** A phase is over. */
  record Result(PlanPhase phase, LogicalPlan plan) implements Step {}

  /** The steps up to the end of a phase, in order. Call it before the query is optimized. */
  static List<Step> upTo(PlanPhase last, Job job) {
    List<Step> steps = new ArrayList<>();
    int listed = 0;
    for (PlanPhase phase : last.withEarlier()) {
      LogicalPlan plan = phase.planOf(job.query());
      List<RuleChange> changes = job.trace().changes();
      while (phase != PlanPhase.PARSED && listed < changes.size()) {
        steps.add(new Change(changes.get(listed++)));
      }
      steps.add(new Result(phase, plan));
    }
    return steps;
  }
}
