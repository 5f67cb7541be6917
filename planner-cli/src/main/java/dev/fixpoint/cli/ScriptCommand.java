package dev.fixpoint.cli;

import dev.fixpoint.cli.io.ScriptFile;
import dev.fixpoint.cli.io.UsageException;
import dev.fixpoint.cli.script.Printer;
import java.util.List;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** A command that runs its scripts and ends. */
abstract class ScriptCommand extends SessionCommand {
  @Option(names = "--keep-going", description = "Go on after a statement fails.")
  private boolean keepGoing;

  abstract Printer printer();

  boolean keepsGoing() {
    return keepGoing;
  }

  /** Whether the printer needs to know what the rules did. */
  boolean traces() {
    return false;
  }

  @Override
  final int execute() {
    Printer printer = printer();
    List<ScriptFile> scripts = readScripts();
    if (scripts.isEmpty()) {
      throw new UsageException("no SQL: name a file, - for standard input, or -e SQL");
    }
    boolean succeeded = openSession(traces()).run(scripts, printer, keepsGoing());
    printer.finish();
    return succeeded ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
