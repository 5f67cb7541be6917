package dev.fixpoint.cli;

import dev.fixpoint.cli.report.LineageReport;
import dev.fixpoint.cli.script.Report;
import picocli.CommandLine.Command;

@Command(name = "lineage", description = "Print the table columns behind each query's columns.")
final class LineageCommand extends ReportCommand {
  @Override
  Report report() {
    return new LineageReport();
  }
}
