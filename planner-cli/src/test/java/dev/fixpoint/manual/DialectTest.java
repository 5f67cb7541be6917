package dev.fixpoint.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.cli.Cli;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Keeps the dialect's tables true: the last cell of each row is an example. */
class DialectTest {
  private static final Pattern EXAMPLE = Pattern.compile(".* \\| `([^`]+)` \\|");
  private static final Planner PLANNER =
      Planner.builder().listener(RuleListener.checkingInvariants()).build();

  @TestFactory
  List<DynamicTest> eachExampleRunsOrIsRefusedAsItsSectionSays() throws IOException {
    List<String> lines = Files.readAllLines(Cli.ROOT.resolve("docs/dialect.md"));
    String tables =
        String.join("\n", lines.stream().filter(line -> line.startsWith("CREATE TABLE")).toList());
    List<DynamicTest> tests = new ArrayList<>();
    boolean refused = false;
    for (String line : lines) {
      refused = line.startsWith("## ") ? line.contains("refused") : refused;
      Matcher row = EXAMPLE.matcher(line);
      if (row.matches()) {
        String script = tables + row.group(1).replace("\\|", "|");
        tests.add(
            dynamicTest(
                row.group(1), refused ? () -> assertRefused(script) : () -> assertRuns(script)));
      }
    }
    assertThat(tests).hasSizeGreaterThan(40);
    return tests;
  }

  private static void assertRuns(String script) {
    Query query = PLANNER.newSession().execute(script).single();
    assertThat(query.rows()).containsExactlyInAnyOrderElementsOf(PLANNER.run(query.analyzed()));
  }

  private static void assertRefused(String script) {
    assertThatThrownBy(() -> PLANNER.newSession().execute(script))
        .hasMessageContaining("UNSUPPORTED_FEATURE");
  }
}
