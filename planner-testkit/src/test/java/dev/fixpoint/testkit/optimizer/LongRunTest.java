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
  private final List<String> faults = new ArrayList<>();

  @Test
  void findsNoFault() {
    Instant end =
        Instant.now()
            .plus(Duration.ofMinutes(Long.parseLong(System.getProperty("fixpoint.minutes"))));
    for (int round = 1; round == 1 || Instant.now().isBefore(end); round++) {
      long seed = new Random().nextLong();
      OptimizerProperties.builtInRules()
          .forEach(rule -> attempt(() -> OptimizerProperties.ruleIsSound(rule, seed, 400)));
      attempt(() -> OptimizerProperties.optimizerIsSound(seed, 10_000));
      attempt(() -> OptimizerProperties.pipelineIsSound(seed, 3_000));
      attempt(() -> UnnestingTest.keepsRows(seed, 2_000));
      attempt(() -> DuckDbTest.agreesWithDuckDb(seed, 600));
      System.out.printf(
          "Round %d with seed %d is done; %d faults so far.%n", round, seed, faults.size());
    }
    assertThat(faults).as("the faults shown above").isEmpty();
  }

  /** A fault is shown at once, and does not end the run. */
  private void attempt(Runnable property) {
    try {
      property.run();
    } catch (AssertionError e) {
      System.out.println("FAULT: " + e.getMessage());
      faults.add(e.getMessage().lines().findFirst().orElseThrow());
    }
  }
}
