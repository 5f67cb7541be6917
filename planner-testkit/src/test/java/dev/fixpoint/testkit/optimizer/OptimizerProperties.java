package dev.fixpoint.testkit.optimizer;

import static dev.fixpoint.testkit.RuleAssertions.assertPlanner;
import static dev.fixpoint.testkit.RuleAssertions.assertRule;

import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;
import java.util.Random;

/** The properties of Fixpoint's own optimizer, for a seed and a number of plans. */
final class OptimizerProperties {
  private OptimizerProperties() {}

  static Array<Rule> builtInRules() {
    return Optimizer.standard().batches().flatMap(Batch::rules).distinctBy(Rule::name);
  }

  /** Whether a rule needs what generated plans lack, and so is tested on SQL that has it. */
  static boolean needsStatisticsOrSource(Rule rule) {
    return CostRulesTest.RULES.contains(rule.name()) || ScanRulesTest.RULES.contains(rule.name());
  }

  static void ruleIsSound(Rule rule, long seed, int plans) {
    assertRule(rule).withSeed(seed).withPlans(plans).isSound();
  }

  static void optimizerIsSound(long seed, int plans) {
    assertPlanner(Planner.builder().build()).withSeed(seed).withPlans(plans).isSound();
  }

  /** Generated SQL is analyzed without a fault, and the optimizer is sound on its plan. */
  static void pipelineIsSound(long seed, int queries) {
    Random random = new Random(seed);
    for (int i = 0; i < queries; i += SqlTables.QUERIES_PER_SCRIPT) {
      String script = SqlTables.script(random);
      Planner planner = plannerOver(script);
      for (int j = 0; j < SqlTables.QUERIES_PER_SCRIPT; j++) {
        String sql = SqlQueries.anyQuery(random);
        try {
          assertPlanner(planner).on(planner.analyze(sql).plan()).isSound();
        } catch (AssertionError | RuntimeException e) {
          throw new AssertionError(
              "With seed " + seed + ":\n" + script + sql + "\n" + e.getMessage(), e);
        }
      }
    }
  }

  static Planner plannerOver(String script) {
    return Planner.builder().catalog(Catalogs.fromDdl(script)).build();
  }
}
