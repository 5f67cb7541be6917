package dev.fixpoint.testkit.check;

import dev.fixpoint.executor.RuleExecutor;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.rule.RuleListener;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * The rule, batch or planner under test.
 *
 * @param rewrite what is judged
 * @param repeated the same, run until it rests; but once for a built-in rule that is never repeated
 * @param amongBuiltIns the built-in optimizer with the rules added, unless the subject is that
 */
public record Subject(
    String name,
    Array<Rule> rules,
    Rewriter rewrite,
    Rewriter repeated,
    Option<Rewriter> amongBuiltIns) {
  /** Runs rules over a plan. */
  @FunctionalInterface
  public interface Rewriter {
    LogicalPlan apply(LogicalPlan plan, boolean strict, RuleListener listener);
  }

  /** One walk of a rule is judged, so that a second cannot hide or undo a mistake of the first. */
  public static Subject of(Rule rule, Phase phase) {
    Array<Rule> rules = Array.of(rule);
    Rewriter once = running(Batch.once(rule.name(), rule));
    Array<Batch> homes =
        Optimizer.standard().batches().filter(batch -> batch.rules().contains(rule));
    boolean isRepeated = homes.isEmpty() || homes.exists(Batch::runsToFixpoint);
    return new Subject(
        rule.name(),
        rules,
        once,
        isRepeated ? running(Batch.toFixpoint(rule.name(), rule)) : once,
        Option.some(amongBuiltIns(rules, phase)));
  }

  public static Subject of(Batch batch, Phase phase) {
    Rewriter rewriter = running(batch);
    return new Subject(
        "Batch " + batch.name(),
        batch.rules(),
        rewriter,
        rewriter,
        Option.some(amongBuiltIns(batch.rules(), phase)));
  }

  public static Subject of(Optimizer optimizer) {
    Rewriter rewriter = running(optimizer);
    return new Subject(
        "The planner",
        optimizer.batches().flatMap(Batch::rules),
        rewriter,
        rewriter,
        Option.none());
  }

  static Array<Rule> builtInRules() {
    return Optimizer.standard().batches().flatMap(Batch::rules);
  }

  private static Rewriter amongBuiltIns(Array<Rule> rules, Phase phase) {
    return running(
        rules
            .removeAll(builtInRules())
            .foldLeft(Optimizer.standard(), (optimizer, rule) -> optimizer.withRule(phase, rule)));
  }

  private static Rewriter running(Optimizer optimizer) {
    Optimizer strictly = optimizer.withStrict(true);
    Optimizer freely = optimizer.withStrict(false);
    return (plan, strict, listener) ->
        (strict ? strictly : freely).optimize(plan, listener, Deadline.NONE);
  }

  private static Rewriter running(Batch batch) {
    RuleExecutor executor = new RuleExecutor(Array.of(batch));
    return (plan, strict, listener) ->
        executor.execute(plan, new RuleContext(plan, strict, Deadline.NONE), listener);
  }
}
