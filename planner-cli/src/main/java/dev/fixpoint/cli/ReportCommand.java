package dev.fixpoint.cli;

import dev.fixpoint.cli.script.JsonPrinter;
import dev.fixpoint.cli.script.Printer;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.cli.script.TextPrinter;
import picocli.CommandLine.Option;

/** A command that prints a {@link Report} on each query, as text or JSON. */
abstract class ReportCommand extends ScriptCommand {
  enum Format {
    TEXT,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  private Format format = Format.TEXT;

  abstract Report report();

  @Override
  final Printer printer() {
    return format == Format.JSON
        ? new JsonPrinter(report(), streams())
        : new TextPrinter(report(), streams(), style());
  }
}
