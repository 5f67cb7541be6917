package dev.fixpoint.cli;

import dev.fixpoint.cli.io.UsageException;
import dev.fixpoint.cli.report.CompareReport;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.compare.QueryVerdict;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description = "Prove that two queries are the same, or show rows on which they differ.")
final class CompareCommand extends ReportCommand {
  private static final int UNDECIDED = 3;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "When a pair is undecided (default: 10).")
  private double seconds = 10;

  private final CompareReport report =
      new CompareReport(() -> Duration.ofMillis((long) Math.ceil(seconds * 1_000)));

  @Override
  Report report() {
    if (!(seconds > 0)) {
      throw new UsageException("--time-limit needs a positive number of seconds");
    }
    return report;
  }

  @Override
  boolean optimizesQueries() {
    return false;
  }

  @Override
  int statusAfterSuccess() {
    if (!report.hasWholePairs()) {
      throw new UsageException(
          "compare takes the queries two by two, and the scripts have "
              + (report.verdicts().isEmpty() ? "no pair" : "one too many"));
    }
    if (report.verdicts().exists(QueryVerdict.Different.class::isInstance)) {
      return ExitCode.SOFTWARE;
    }
    return report.verdicts().exists(QueryVerdict.Undecided.class::isInstance)
        ? UNDECIDED
        : ExitCode.OK;
  }
}
