package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.testkit.golden.GoldenCase;
import dev.fixpoint.testkit.golden.Header;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GoldenCoverageTest {
  private static final Path GOLDEN = Path.of("src/test/resources/golden/rules");

  @Test
  void eachRuleHasGoldenCasesWhereItFiresAndWhereItMustNot() throws IOException {
    List<String> missing = new ArrayList<>();
    for (String rule : Optimizer.standard().ruleNames()) {
      Path file = GOLDEN.resolve(rule + ".txt");
      Array<Header> headers =
          Files.exists(file)
              ? GoldenCase.parse(rule, Files.readAllLines(file)).map(GoldenCase::header)
              : Array.empty();
      if (!headers.flatMap(Header::fires).contains(rule)) {
        missing.add("fires=" + rule);
      }
      if (!headers.flatMap(Header::skips).contains(rule)) {
        missing.add("skips=" + rule);
      }
    }
    assertThat(missing).as("cases that %s/RuleName.txt lacks", GOLDEN).isEmpty();
  }
}
