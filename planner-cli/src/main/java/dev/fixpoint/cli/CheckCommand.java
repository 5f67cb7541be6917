package dev.fixpoint.cli;

import dev.fixpoint.cli.report.CheckReport;
import dev.fixpoint.cli.script.Report;
import picocli.CommandLine.Command;

@Command(name = "check", description = "Print each query's columns, or all that is wrong with it.")
final class CheckCommand extends ReportCommand {
  @Override
  Report report() {
    return new CheckReport();
  }
}
