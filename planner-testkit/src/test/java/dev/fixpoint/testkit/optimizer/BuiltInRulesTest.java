package dev.fixpoint.testkit.optimizer;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The rules come from the optimizer's own list, so none can be added without a property. */
class BuiltInRulesTest {
  /** {@code -Dfixpoint.rule=REGEX} picks some. */
  @TestFactory
  Iterable<DynamicTest> eachRuleIsSound() {
    String wanted = System.getProperty("fixpoint.rule", ".*");
    return OptimizerProperties.builtInRules()
        .filter(rule -> rule.name().matches(wanted))
        .map(rule -> dynamicTest(rule.name(), () -> OptimizerProperties.ruleIsSound(rule, 1, 120)));
  }

  @Test
  void theWholeOptimizerIsSound() {
    OptimizerProperties.optimizerIsSound(1, 1_000);
  }

  @Test
  void thePipelineFromSqlIsSound() {
    OptimizerProperties.pipelineIsSound(1, 600);
  }
}
