package dev.fixpoint.cli;

import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.report.RowsReport;
import dev.fixpoint.cli.script.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Print each query's rows, from the reference interpreter.")
final class RunCommand extends ReportCommand {
  @Option(names = "--no-optimize", description = "Run the analyzed plan.")
  private boolean skipsOptimizer;

  @Override
  boolean runsQueries() {
    return true;
  }

  @Override
  boolean optimizesWrites() {
    return !skipsOptimizer;
  }

  @Override
  Report report() {
    return new RowsReport(skipsOptimizer ? PlanPhase.ANALYZED : PlanPhase.OPTIMIZED);
  }
}
