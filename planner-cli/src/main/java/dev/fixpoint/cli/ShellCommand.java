package dev.fixpoint.cli;

import dev.fixpoint.cli.io.ScriptFile;
import dev.fixpoint.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "shell", description = "Run the files, then type statements at a prompt.")
final class ShellCommand extends SessionCommand {
  @Option(
      names = "--history",
      paramLabel = "FILE",
      description = "Where statements are remembered; ~/.fixpoint_history by default.")
  private Path history = Path.of(System.getProperty("user.home"), ".fixpoint_history");

  @Override
  boolean runsQueries() {
    return true;
  }

  @Override
  int execute() throws IOException {
    List<ScriptFile> scripts = readScripts();
    new Shell(openSession(false), streams(), style()).run(scripts, history);
    return ExitCode.OK;
  }
}
