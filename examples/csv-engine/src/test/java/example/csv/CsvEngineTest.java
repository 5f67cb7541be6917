package example.csv;

import static dev.fixpoint.testkit.RuleAssertions.assertRule;

import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.testkit.GoldenFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CsvEngineTest {
  @Test
  void theRuleIsSoundOnGeneratedPlans() {
    assertRule(new PushFilterIntoScan()).inPhase(Phase.LATE).isSound().firesOnAtLeast(0.05);
  }

  @Test
  void queriesGiveTheirPlansRowsAndFaults() {
    GoldenFile.at(Path.of("src/test/resources/queries.txt"))
        .using(() -> CsvEngine.planner(Path.of("data")))
        .verify();
  }
}
