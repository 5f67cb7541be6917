package dev.fixpoint.executor;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A batch, arranged into the steps of a round: whole-plan passes, and walks for the rules between
 * them.
 */
final class BatchProgram {
  /** One step, for one run of the batch. */
  private interface Step {
    LogicalPlan run(LogicalPlan plan);
  }

  private final Batch batch;
  private final List<Function<BatchRun, Step>> steps = new ArrayList<>();
  private final long relevantTraits;

  BatchProgram(Batch batch) {
    this.batch = batch;
    this.relevantTraits = RuleIndex.traitsRelevantTo(batch.rules());
    Array<Rule> rest = batch.rules();
    while (!rest.isEmpty()) {
      if (rest.head() instanceof PlanPass pass) {
        steps.add(run -> plan -> run.applyPass(pass, plan));
        rest = rest.tail();
      } else {
        Array<Rule> local = rest.takeUntil(PlanPass.class::isInstance);
        RuleIndex index = new RuleIndex(local);
        steps.add(run -> new PlanWalk(index, run)::rewrite);
        rest = rest.drop(local.size());
      }
    }
  }

  LogicalPlan run(LogicalPlan plan, RuleContext context, ChangeTracker tracker) {
    if (!RuleIndex.concerns(relevantTraits, plan)) {
      return plan;
    }
    BatchRun run = new BatchRun(batch, plan, context, tracker);
    List<Step> round = new ArrayList<>(steps.size());
    for (Function<BatchRun, Step> step : steps) {
      round.add(step.apply(run));
    }
    // The batch is done when every step has seen the current plan and left it alone.
    LogicalPlan current = plan;
    int settledSteps = 0;
    for (int i = 0; (batch.runsToFixpoint() ? settledSteps : i) < round.size(); i++) {
      LogicalPlan rewritten = round.get(i % round.size()).run(current);
      settledSteps = rewritten == current ? settledSteps + 1 : 0;
      current = rewritten;
    }
    return current;
  }
}
