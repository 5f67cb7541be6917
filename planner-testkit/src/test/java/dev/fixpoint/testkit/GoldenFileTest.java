package dev.fixpoint.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.sql.Planner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoldenFileTest {
  private static final String SETUP =
      "# A comment.\nsetup\nCREATE TABLE t (a INT); INSERT INTO t VALUES (1), (1)\n\n";

  @TempDir Path folder;

  private Path file(String cases) throws IOException {
    return Files.writeString(folder.resolve("cases.txt"), SETUP + cases);
  }

  @Test
  void eachWrongExpectationIsShownWithItsLine() throws IOException {
    Path path = file("rows\nSELECT 1\n----\n2\n\nrows\nSELECT 3\n----\n3\n\nrows\nSELECT 4\n");

    assertThatThrownBy(() -> GoldenFile.at(path).run(false))
        .hasMessageContainingAll("cases.txt:5:", "2\nbut was:\n1", "cases.txt:15:")
        .hasMessageNotContaining("SELECT 3");
  }

  @Test
  void rewritingChangesOnlyTheExpectations() throws IOException {
    Path path = file("rows\nSELECT 1\n----\n2\n3\n\n# Kept.\nrows\nSELECT a\nFROM t\n");

    GoldenFile.at(path).run(true);

    assertThat(path)
        .hasContent(
            SETUP + "rows\nSELECT 1\n----\n1\n\n# Kept.\nrows\nSELECT a\nFROM t\n----\n1\n1\n");
    GoldenFile.at(path).run(false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          optimize fires=ConstantFolding | SELECT a FROM t     | ConstantFolding did not fire
          optimize skips=ConstantFolding | SELECT 1 + 1        | ConstantFolding must not fire
          optimize skips=Misspelt        | SELECT 1            | has no rule Misspelt
          optimize skips=ConstantFolding without=ConstantFolding | SELECT 1 | switched off
          optimize fire=ConstantFolding  | SELECT 1            | cases.txt:5: `fire=ConstantFolding` is none of
          optimise                       | SELECT 1            | cases.txt:5: `optimise` is none of
          optimize                       | SELECT b FROM t     | UNRESOLVED_COLUMN
          optimize                       | SELECT 1; SELECT 2  | one query, not 2
          error                          | SELECT 1            | does not fail
          setup                          | DROP TABLE t        | has no cases
          """)
  void rewritingHidesNoMistake(String header, String sql, String message) throws IOException {
    Path path = file(header + "\n" + sql + "\n");

    assertThatThrownBy(() -> GoldenFile.at(path).run(true)).hasMessageContaining(message);
  }

  @Test
  void anEnginesRuleMustKeepTheRowsAndTheInvariants() throws IOException {
    Rule wrong = Rule.on("DropDistinct", Distinct.class, Distinct::child);
    Rule broken = Rule.on("DropProject", Project.class, Project::child);
    GoldenFile file = GoldenFile.at(file("rows\nSELECT DISTINCT a + 1 FROM t\n"));

    assertThatThrownBy(() -> file.using(() -> Planner.builder().rule(Phase.EARLY, wrong)).run(true))
        .hasMessageContaining("but the optimized plan gives");
    assertThatThrownBy(
            () -> file.using(() -> Planner.builder().rule(Phase.EARLY, broken)).run(true))
        .hasMessageContaining("rule DropProject of batch Early broke the plan");
  }
}
