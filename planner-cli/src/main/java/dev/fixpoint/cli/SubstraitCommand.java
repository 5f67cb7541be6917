package dev.fixpoint.cli;

import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.report.ProtobufPrinter;
import dev.fixpoint.cli.report.SubstraitReport;
import dev.fixpoint.cli.script.JsonPrinter;
import dev.fixpoint.cli.script.Printer;
import dev.fixpoint.cli.script.TextPrinter;
import dev.fixpoint.interop.substrait.SubstraitWriter;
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

  @Option(
      names = "--target",
      paramLabel = "CONSUMER",
      description = "current (default), isthmus_0_89 or datafusion_44.")
  private SubstraitWriter.Target target = SubstraitWriter.Target.CURRENT;

  @Option(names = "--writes", description = "Also print INSERT, UPDATE, DELETE and CREATE … AS.")
  private boolean showsWrites;

  @Override
  Printer printer() {
    SubstraitReport report =
        new SubstraitReport(
            skipsOptimizer ? PlanPhase.ANALYZED : PlanPhase.OPTIMIZED, target, showsWrites);
    return switch (format) {
      case TEXT -> new TextPrinter(report, streams(), style());
      case JSON -> new JsonPrinter(report, streams());
      case PROTOBUF -> new ProtobufPrinter(report, streams(), style());
    };
  }
}
