package dev.fixpoint.executor;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.function.Predicate;

/** Runs batches in their order. It is immutable, and safe to share between threads. */
public final class RuleExecutor {
  private static final int MAX_ALTERNATIONS = 100;

  private final Array<BatchProgram> programs;

  private final Predicate<Rule> isKnownToRest;

  public RuleExecutor(Array<Batch> batches) {
    this(batches, rule -> false);
  }

  /** An alternation in which only rules that are known to rest still fire may be cut short. */
  public RuleExecutor(Array<Batch> batches, Predicate<Rule> isKnownToRest) {
    this.programs = batches.map(BatchProgram::new);
    this.isKnownToRest = isKnownToRest;
  }

  /** Fails with INTERNAL_ERROR, naming the rules that keep firing, if a batch does not converge. */
  public LogicalPlan execute(LogicalPlan plan, RuleContext context, RuleListener listener) {
    if (DeepStack.isNeededFor(plan.height())) {
      return DeepStack.call(() -> execute(plan, context, listener));
    }
    ChangeTracker tracker = new ChangeTracker(listener);
    LogicalPlan current = plan;
    BatchRun previous = null;
    for (BatchProgram program : programs) {
      context.deadline().check();
      BatchRun run = new BatchRun(program, context, tracker);
      current =
          previous != null && program.batch().alternates()
              ? alternate(run, previous, current, listener)
              : run.run(current);
      previous = run;
    }
    return current;
  }

  /**
   * The batch before may absorb what the alternating one adds, so it is equality that ends this,
   * not identity.
   */
  private LogicalPlan alternate(
      BatchRun alternating, BatchRun before, LogicalPlan plan, RuleListener listener) {
    LogicalPlan current = plan;
    for (int i = 0; i < MAX_ALTERNATIONS; i++) {
      LogicalPlan extended = alternating.run(current);
      LogicalPlan next = extended == current ? current : before.run(extended);
      if (next.equals(current)) {
        return current;
      }
      current = next;
    }
    // A fact may travel one level in each alternation, so a tall plan can need more of them.
    if (plan.height() < MAX_ALTERNATIONS) {
      Array<Rule> firing = alternating.fired().appendAll(before.fired());
      Array<Rule> suspects = firing.reject(isKnownToRest);
      if (!suspects.isEmpty()) {
        throw alternating.doesNotConverge(suspects.map(Rule::name));
      }
      listener.onCutShort(alternating.doesNotConverge(firing.map(Rule::name)));
    }
    return current;
  }
}
