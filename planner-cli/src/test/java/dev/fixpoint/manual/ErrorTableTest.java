package dev.fixpoint.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ErrorTableTest {
  private static final Pattern ROW = Pattern.compile("\\| `([A-Z_]+)` \\| `(SELECT.*)` \\|");

  @Test
  void eachExampleFailsWithItsClass() throws IOException {
    assertThat(ROW.matcher(Files.readString(Cli.ROOT.resolve("docs/errors.md"))).results())
        .isNotEmpty()
        .allSatisfy(
            row ->
                assertThat(Cli.run("run", "-e", row.group(2)).err())
                    .contains(": " + row.group(1) + ": "));
  }
}
