package dev.fixpoint.executor;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A batch, arranged into the steps of a round: whole-plan passes, and walks for the rules between
 * them.
 */
final class BatchProgram {
  private final Batch batch;
  private final List<Function<BatchRun, UnaryOperator<LogicalPlan>>> steps = new ArrayList<>();
  private final TraitSet relevantTraits;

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

  Batch batch() {
    return batch;
  }

  boolean concerns(LogicalPlan plan) {
    return !steps.isEmpty() && batch.runsOn(plan) && RuleIndex.concerns(relevantTraits, plan);
  }

  /** The steps of one round, for one run. */
  List<UnaryOperator<LogicalPlan>> stepsFor(BatchRun run) {
    List<UnaryOperator<LogicalPlan>> round = new ArrayList<>(steps.size());
    for (Function<BatchRun, UnaryOperator<LogicalPlan>> step : steps) {
      round.add(step.apply(run));
    }
    return round;
  }
}
