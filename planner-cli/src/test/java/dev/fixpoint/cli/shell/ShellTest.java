package dev.fixpoint.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cli.Cli;
import dev.fixpoint.cli.Subprocess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shell in a real terminal, which tmux provides. Without tmux that test is skipped. */
class ShellTest {
  @TempDir Path folder;

  @BeforeEach
  void installLauncher() throws Exception {
    Subprocess.installLauncher(folder);
  }

  @Test
  void aSessionAtATerminal() throws Exception {
    String shell = "bin/fixpoint shell --history history '" + Cli.example("shop.sql") + "'";
    tmux("new-session", "-d", "-x", "120", "-y", "200", shell + "; echo status $?; sleep 300");
    try {
      await("fixpoint>");
      completesNamesOverSeveralLines();
      recallsTheLastStatement();
      controlCDiscardsWhatIsTyped();
      controlCCancelsWhatIsRunning();
      type("SELECT nmae FROM customer;\n");
      await("^^^^ did you mean `customer.name`?");
      type("\u0004");
      await("status 0");
    } finally {
      tmux("kill-session");
    }
    assertThat(Files.readString(folder.resolve("history"))).contains("SELECT nmae FROM customer;");
  }

  private void completesNamesOverSeveralLines() throws Exception {
    type("SEL\t customer.cou\t, ';' AS mark\nfrom cus\t\nwhere id = 2;\n");
    await("fixpoint> SELECT customer.country, ';' AS mark");
    await("country | mark\n--------+-----\nJP      | ;\n(1 row)\nfixpoint>");
  }

  private void recallsTheLastStatement() throws Exception {
    type("\u0010\u0005\b\b3;\n");
    await("PT      | ;\n(1 row)\nfixpoint>");
  }

  private void controlCDiscardsWhatIsTyped() throws Exception {
    type("SELECT 'open\nstill");
    await("> still");
    type("\u0003");
    await("still\nfixpoint>");
  }

  private void controlCCancelsWhatIsRunning() throws Exception {
    type("SELECT 6 * 7; SELECT count(*) FROM range(1000000000000) WHERE id % 2 = 1;\n");
    await("42\n(1 row)");
    type("\u0003");
    await("CANCELLED");
    await("^\nfixpoint>");
  }

  @Test
  void pipedInputNeedsNoLastSemicolon() throws Exception {
    Subprocess ran =
        Subprocess.bash(
            folder, "printf 'SELECT x;\\nSELECT\\n6 * 7' | bin/fixpoint shell --history history");
    assertThat(ran.output()).contains("UNRESOLVED_COLUMN", "42\n(1 row)");
  }

  private void type(String keys) throws Exception {
    tmux("send-keys", "-l", keys.replace('\n', '\r'));
  }

  private void await(String text) throws Exception {
    Instant end = Instant.now().plusSeconds(60);
    while (!screen().contains(text) && Instant.now().isBefore(end)) {
      Thread.sleep(50);
    }
    assertThat(screen()).contains(text);
  }

  private String screen() throws Exception {
    return tmux("capture-pane", "-p").output();
  }

  private Subprocess tmux(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(Subprocess.require("tmux"), "-f", "/dev/null"));
    command.addAll(List.of("-S", folder.resolve("socket").toString()));
    command.addAll(List.of(arguments));
    return Subprocess.run(new ProcessBuilder(command).directory(folder.toFile()));
  }
}
