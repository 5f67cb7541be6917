package dev.fixpoint.executor;

import dev.fixpoint.limit.DeepStack;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.rule.RuleListener;
import io.vavr.collection.Array;

/** Runs batches in their order. It is immutable, and safe to share between threads. */
public final class RuleExecutor {
  private final Array<BatchProgram> programs;

  public RuleExecutor(Array<Batch> batches) {
    this.programs = batches.map(BatchProgram::new);
  }

  /** Fails with INTERNAL_ERROR, naming the rules that keep firing, if a batch does not converge. */
  public LogicalPlan execute(LogicalPlan plan, RuleContext context, RuleListener listener) {
    if (DeepStack.isNeededFor(plan.height())) {
      return DeepStack.call(() -> execute(plan, context, listener));
    }
    ChangeTracker tracker = new ChangeTracker(listener);
    LogicalPlan current = plan;
    for (BatchProgram program : programs) {
      current = program.run(current, context, tracker);
    }
    return current;
  }
}
