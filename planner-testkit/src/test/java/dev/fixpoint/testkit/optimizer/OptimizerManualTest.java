package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.rule.Rule;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Keeps the manual's tables of batches and rules true. */
class OptimizerManualTest {
  private static final Pattern BATCH = Pattern.compile("### `(.+)`");
  private static final Pattern RULE = Pattern.compile("\\| `(\\w+)` \\| .{10,} \\|");

  @Test
  void listsEachBatchAndItsRulesInTheirOrder() throws IOException {
    List<String> listed = new ArrayList<>();
    for (String line : section("## Batches")) {
      Matcher batch = BATCH.matcher(line);
      Matcher rule = RULE.matcher(line);
      if (batch.matches()) {
        listed.add("batch " + batch.group(1));
      } else if (rule.matches()) {
        listed.add(rule.group(1));
      }
    }

    assertThat(listed)
        .as("docs/optimizer.md")
        .containsExactlyElementsOf(
            Optimizer.standard()
                .batches()
                .flatMap(batch -> batch.rules().map(Rule::name).prepend("batch " + batch.name())));
  }

  private static Array<String> section(String heading) throws IOException {
    return Array.ofAll(Files.readAllLines(Path.of("../docs/optimizer.md")))
        .dropUntil(heading::equals)
        .tail()
        .takeUntil(line -> line.startsWith("## "));
  }
}
