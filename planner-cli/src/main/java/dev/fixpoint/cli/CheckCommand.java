package dev.fixpoint.cli;

import dev.fixpoint.cli.report.CheckReport;
import dev.fixpoint.cli.script.JsonPrinter;
import dev.fixpoint.cli.script.Printer;
import dev.fixpoint.cli.script.SarifPrinter;
import dev.fixpoint.cli.script.SummaryPrinter;
import dev.fixpoint.cli.script.TextPrinter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Print each query's columns, or all that is wrong with it.")
final class CheckCommand extends ScriptCommand {
  enum Format {
    TEXT,
    JSON,
    SARIF
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), json, or sarif: all the errors of all the statements.")
  private Format format = Format.TEXT;

  @Override
  boolean keepsGoing() {
    return super.keepsGoing() || format == Format.SARIF;
  }

  @Override
  boolean toleratesUnknownTypes() {
    return true;
  }

  @Override
  boolean optimizesQueries() {
    return false;
  }

  @Override
  Printer printer() {
    Printer printer =
        switch (format) {
          case TEXT -> new TextPrinter(new CheckReport(), streams(), style());
          case JSON -> new JsonPrinter(new CheckReport(), streams());
          case SARIF -> new SarifPrinter(streams());
        };
    return new SummaryPrinter(printer, streams());
  }
}
