package dev.fixpoint.testkit.optimizer;

import static dev.fixpoint.testkit.RuleAssertions.assertPlanner;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.cost.CostSettings;
import dev.fixpoint.cost.Estimates;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.RandomStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * The property of the rules that need statistics or twin subplans, which generated plans seldom
 * have.
 */
class CostRulesTest {
  static final Set<String> RULES =
      Set.of(
          "MergeSubplans",
          "ShareSubplans",
          "PushSemiJoinIntoAggregate",
          "PushAggregateThroughUnion",
          "CostBasedJoinReorder",
          "AggregateBeforeFilters");

  private static final int QUERIES_PER_SCRIPT = 10;

  /** {@code -Dfixpoint.seed} and {@code -Dfixpoint.queries} make a longer search. */
  @Test
  void noStatisticsChangeAResult() {
    Map<String, Integer> firings =
        keepsResults(Long.getLong("fixpoint.seed", 1), Integer.getInteger("fixpoint.queries", 600));

    RULES.forEach(rule -> assertThat(firings.getOrDefault(rule, 0)).as(rule).isPositive());
  }

  /** Checks so many generated queries, and returns how often each rule fired. */
  static Map<String, Integer> keepsResults(long firstSeed, int count) {
    Random random = new Random(firstSeed);
    JoinQueries queries = new JoinQueries(random);
    Map<String, Integer> firings = new HashMap<>();
    for (int i = 0; i < count; i += QUERIES_PER_SCRIPT) {
      String script = queries.script();
      Catalog tables = Catalogs.fromDdl(script);
      for (int j = 0; j < QUERIES_PER_SCRIPT; j++) {
        String sql = queries.query();
        long seed = random.nextLong();
        Planner planner =
            Planner.builder().catalog(tables).statistics(new RandomStatistics(seed)).build();
        try {
          LogicalPlan plan = planner.analyze(sql).plan();
          assertPlanner(planner).on(plan).isSound();
          LogicalPlan optimized =
              planner.optimize(
                  plan,
                  QueryContext.DEFAULT.withListener(
                      change -> firings.merge(change.rule(), 1, Integer::sum)));
          if (!sql.contains("/") && !sql.contains("%")) {
            assertAddsNoOverflow(planner, plan, optimized);
          }
          Estimates estimates = planner.estimates(optimized);
          optimized.forEachWithSubqueries(
              node -> assertThat(estimates.rows(node)).isFinite().isNotNegative());
        } catch (AssertionError | RuntimeException e) {
          throw new AssertionError(
              "With statistics " + seed + ":\n" + script + sql + "\n" + e.getMessage(), e);
        }
      }
    }
    return firings;
  }

  /** The kit looks for new errors only under the strict setting, where no sum is regrouped. */
  private static void assertAddsNoOverflow(
      Planner planner, LogicalPlan plan, LogicalPlan optimized) {
    try {
      planner.run(optimized);
    } catch (SqlException overflow) {
      assertThatThrownBy(
              () ->
                  planner.run(
                      planner.optimizer().withCostSettings(CostSettings.DEFAULT).optimize(plan)),
              "a new error: %s",
              overflow)
          .isInstanceOf(SqlException.class);
    }
  }

  @Test
  void generatedPlansKeepTheirResultsUnderAnyStatistics() {
    for (long seed = 0; seed < 8; seed++) {
      isSoundOnGeneratedPlans(seed, Integer.getInteger("fixpoint.queries", 600) / 15);
    }
  }

  static void isSoundOnGeneratedPlans(long seed, int plans) {
    assertPlanner(Planner.builder().statistics(new RandomStatistics(seed)).build())
        .withSeed(seed)
        .withPlans(plans)
        .isSound();
  }
}
