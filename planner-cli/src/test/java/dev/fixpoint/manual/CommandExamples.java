package dev.fixpoint.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cli.Cli;
import dev.fixpoint.cli.Subprocess;
import dev.fixpoint.manual.Page.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs a page's commands in a folder that has what the archive has: bin and examples. */
final class CommandExamples {
  private final Path folder;

  CommandExamples(Path folder) throws IOException {
    this.folder = folder;
    Subprocess.installLauncher(folder);
    try (Stream<Path> files = Files.walk(Cli.ROOT.resolve("examples"), 2)) {
      for (Path script : files.filter(file -> file.toString().endsWith(".sql")).toList()) {
        Path copy = folder.resolve(Cli.ROOT.relativize(script));
        Files.createDirectories(copy.getParent());
        Files.copy(script, copy);
      }
    }
  }

  /** Each command follows a "$ ", and is followed by all that it prints. */
  void checkTranscript(Block block) throws IOException, InterruptedException {
    assertThat(block.code()).as(block.place()).startsWith("$ ");
    for (String exchange : block.code().substring(2).split("(?m)^\\$ ")) {
      int end = endOfCommand(exchange);
      Subprocess ran = Subprocess.bash(folder, exchange.substring(0, end));
      Shown.assertMatches(block.place(), exchange.substring(end + 1), ran.output());
    }
  }

  /** Calls of the program must succeed. The other lines build it, and are run by .ci/run. */
  void checkScript(Block block) throws IOException, InterruptedException {
    for (String rest = block.code(); !rest.isEmpty(); ) {
      int end = endOfCommand(rest);
      if (rest.startsWith("bin/fixpoint ")) {
        Subprocess ran = Subprocess.bash(folder, rest.substring(0, end));
        assertThat(ran.status()).as("%s%n%s", block.place(), ran.output()).isZero();
      }
      rest = rest.substring(end + 1);
    }
  }

  /** The first line break outside quotes and comments that no backslash precedes. */
  private static int endOfCommand(String text) {
    char quote = 0;
    for (int i = 0; ; i++) {
      char c = text.charAt(i);
      if (c == '\\' && quote != '\'') {
        i++;
      } else if (quote != 0) {
        quote = c == quote ? 0 : quote;
      } else if (c == '"' || c == '\'') {
        quote = c;
      } else if (c == '\n' || c == '#') {
        return text.indexOf('\n', i);
      }
    }
  }

  /** The blocks are one session. A fault is allowed where the page shows it. */
  static void checkSql(List<Block> blocks) {
    StringBuilder earlier = new StringBuilder();
    int printedBefore = 0;
    for (Block block : blocks) {
      Cli ran = Cli.withInput(earlier.toString(), "run", "--keep-going", "-", "-e", block.code());
      String printed = ran.out().substring(printedBefore).replaceFirst("^\n", "") + ran.err();
      if (block.output().isPresent()) {
        Shown.assertMatches(block.place(), block.output().get(), printed);
      } else {
        assertThat(ran.err()).as(block.place()).isEmpty();
      }
      if (ran.status() == 0) {
        earlier.append(block.code()).append(";\n");
        printedBefore = ran.out().length();
      }
    }
  }
}
