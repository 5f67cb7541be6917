package dev.fixpoint.cli;

import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.report.ProtobufPrinter;
import dev.fixpoint.cli.report.SubstraitReport;
import dev.fixpoint.cli.script.JsonPrinter;
import dev.fixpoint.cli.script.Printer;
import dev.fixpoint.cli.script.TextPrinter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "substrait", description = "Print each query's optimized plan as Substrait.")
final class SubstraitCommand extends ScriptCommand {
  enum Format {
    TEXT,
    JSON,
    PROTOBUF
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "text (default): protobuf's JSON form; json: that in a line for each statement;"
              + " protobuf: the bytes of one query's plan.")
  private Format format = Format.TEXT;

  @Option(names = "--no-optimize", description = "Write the analyzed plan.")
  private boolean skipsOptimizer;

  @Override
  Printer printer() {
    SubstraitReport report =
        new SubstraitReport(skipsOptimizer ? PlanPhase.ANALYZED : PlanPhase.OPTIMIZED);
    return switch (format) {
      case TEXT -> new TextPrinter(report, streams(), style());
      case JSON -> new JsonPrinter(report, streams());
      case PROTOBUF -> new ProtobufPrinter(report, streams(), style());
    };
  }
}
