package dev.fixpoint.cli;

import dev.fixpoint.cli.io.ScriptFile;
import dev.fixpoint.cli.io.UsageException;
import dev.fixpoint.cli.script.Printer;
import dev.fixpoint.cli.script.ScriptRunner;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** A command that runs its scripts and ends. */
abstract class ScriptCommand extends SessionCommand {
  private static final Pattern ANALYZE = Pattern.compile("(?i)\\bANALYZE\\s++TABLE\\b");

  @Option(names = "--keep-going", description = "Go on after a statement fails.")
  private boolean keepGoing;

  abstract Printer printer();

  boolean keepsGoing() {
    return keepGoing;
  }

  /** Whether statistics can change what it prints. */
  boolean optimizesQueries() {
    return true;
  }

  /** The exit status if no statement failed. */
  int statusAfterSuccess() {
    return ExitCode.OK;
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
    ScriptRunner runner = openSession(traces());
    if (optimizesQueries()
        && scripts.stream().anyMatch(script -> ANALYZE.matcher(script.source().text()).find())) {
      runner.session().keepRowsForStatistics();
    }
    boolean succeeded = runner.run(scripts, printer, keepsGoing());
    printer.finish();
    return succeeded ? statusAfterSuccess() : ExitCode.SOFTWARE;
  }
}
