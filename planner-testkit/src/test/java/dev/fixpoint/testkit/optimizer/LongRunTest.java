package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Runs all properties with fresh seeds, round after round, for {@code -Dfixpoint.minutes}. */
@EnabledIfSystemProperty(
    named = "fixpoint.minutes",
    matches = ".+",
    disabledReason = "-Dfixpoint.minutes=N runs it")
class LongRunTest {
  private final Instant end =
      Instant.now().plus(Duration.ofMinutes(Long.getLong("fixpoint.minutes", 0)));
  private final List<String> faults = new ArrayList<>();
  private int attempts;

  @Test
  void findsNoFault() {
    while (Instant.now().isBefore(end)) {
      long seed = new Random().nextLong();
      attempt(() -> OptimizerProperties.optimizerIsSound(seed, 3_000));
      attempt(() -> OptimizerProperties.pipelineIsSound(seed, 1_000));
      attempt(() -> DuckDbTest.agreesWithDuckDb(seed, 300));
      attempt(() -> CostRulesTest.keepsResults(seed, 600));
      attempt(() -> CostRulesTest.isSoundOnGeneratedPlans(seed, 600));
      attempt(() -> ScanRulesTest.keepsRows(seed, 300));
      OptimizerProperties.builtInRules()
          .reject(OptimizerProperties::needsStatisticsOrSource)
          .forEach(rule -> attempt(() -> OptimizerProperties.ruleIsSound(rule, seed, 200)));
      System.out.printf("After seed %d: %d properties, %d faults%n", seed, attempts, faults.size());
    }
    assertThat(attempts)
        .as("properties that were run; fixpoint.minutes is a positive whole number")
        .isPositive();
    assertThat(faults).as("the faults shown above").isEmpty();
  }

  /** A fault is shown at once, and does not end the run. */
  private void attempt(Runnable property) {
    if (Instant.now().isAfter(end)) {
      return;
    }
    attempts++;
    try {
      property.run();
    } catch (AssertionError e) {
      System.out.println("FAULT: " + e.getMessage());
      faults.add(e.getMessage().lines().findFirst().orElseThrow());
    }
  }
}
