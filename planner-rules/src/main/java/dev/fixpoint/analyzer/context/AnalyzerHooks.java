package dev.fixpoint.analyzer.context;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analysis.ResolutionRule;
import dev.fixpoint.cost.CostSettings;
import dev.fixpoint.executor.RuleExecutor;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.support.EngineCode;
import io.vavr.collection.Array;
import java.util.function.BiConsumer;

/** What an engine adds to the analyzer, each in the order in which it was added. */
public record AnalyzerHooks(
    Array<NamedRule> resolutionRules,
    Array<Rule> rewrites,
    Array<BiConsumer<LogicalPlan, QueryContext>> checks) {
  public static final AnalyzerHooks NONE =
      new AnalyzerHooks(Array.empty(), Array.empty(), Array.empty());

  /** The name is for traces and errors. */
  public record NamedRule(String name, ResolutionRule rule) {}

  /** Rewrites a plan that has no faults, each rule once, and then checks it. */
  public LogicalPlan afterAnalysis(LogicalPlan analyzed, QueryContext context) {
    LogicalPlan plan = rewrites.isEmpty() ? analyzed : rewritten(analyzed, context);
    for (int i = 0; i < checks.size(); i++) {
      BiConsumer<LogicalPlan, QueryContext> check = checks.get(i);
      EngineCode.call(
          "INTERNAL_ERROR",
          () -> "a check after analysis",
          () -> {
            check.accept(plan, context);
            return plan;
          });
    }
    return plan;
  }

  private LogicalPlan rewritten(LogicalPlan plan, QueryContext context) {
    return new RuleExecutor(rewrites.map(rule -> Batch.once("After Analysis", rule)))
        .execute(
            plan,
            new RuleContext(plan, false, context.deadline(), context, CostSettings.DEFAULT),
            context.listener());
  }
}
