package dev.fixpoint.testkit.optimizer;

import static dev.fixpoint.testkit.RuleAssertions.assertPlanner;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.sql.Planner;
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
        .filter(
            rule ->
                rule.name().matches(wanted) && !NarrowRulesTest.TEMPLATES.containsKey(rule.name()))
        .reject(OptimizerProperties::needsStatisticsOrSource)
        .map(rule -> dynamicTest(rule.name(), () -> OptimizerProperties.ruleIsSound(rule, 1, 80)));
  }

  @Test
  void theWholeOptimizerIsSound() {
    OptimizerProperties.optimizerIsSound(1, 600);
  }

  /** SQL allows no such condition in a join, so no golden file can hold this. */
  @Test
  void unnestingPassesNoConjunctOverARandomOne() {
    Planner planner =
        OptimizerProperties.plannerOver("CREATE TABLE t (a INT); INSERT INTO t VALUES (1), (2)");
    Expression random = Builtins.call("<", Builtins.call("rand"), Literal.of(0.5));
    LateralJoin join =
        planner
            .analyze(
                "SELECT * FROM t l LEFT JOIN LATERAL (SELECT DISTINCT 1 / a FROM t WHERE a <= l.a) ON l.a > 1")
            .plan()
            .collect(LateralJoin.class)
            .head();

    assertPlanner(planner)
        .on(join.mapExpressions(condition -> And.of(random, condition)))
        .keepsNondeterministicCalls();
  }

  @Test
  void thePipelineFromSqlIsSound() {
    OptimizerProperties.pipelineIsSound(1, 400);
  }
}
