package dev.fixpoint.cli;

import dev.fixpoint.cli.explain.Notation;
import dev.fixpoint.cli.lineage.GraphReport;
import dev.fixpoint.cli.lineage.LineageReport;
import dev.fixpoint.cli.script.JsonPrinter;
import dev.fixpoint.cli.script.Printer;
import dev.fixpoint.cli.script.TextPrinter;
import dev.fixpoint.cli.script.TextReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "lineage",
    description = "Print the table columns behind the columns of each query and write.")
final class LineageCommand extends ScriptCommand {
  enum Format {
    TEXT,
    JSON,
    DOT,
    MERMAID,
    OPENLINEAGE
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default) or json; dot, mermaid or openlineage, which imply --graph.")
  private Format format = Format.TEXT;

  @Option(names = "--graph", description = "Print one graph for all the writes of the scripts.")
  private boolean isGraph;

  @Option(
      names = "--job",
      paramLabel = "NAME",
      description = "The job's name for OpenLineage (default: ${DEFAULT-VALUE}).")
  private String job = "script";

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
    if (format == Format.JSON && !isGraph) {
      return new JsonPrinter(new LineageReport(), streams());
    }
    TextReport report =
        switch (format) {
          case TEXT -> isGraph ? GraphReport.text(style()) : new LineageReport();
          case JSON -> GraphReport.json();
          case DOT -> GraphReport.diagram(Notation.DOT);
          case MERMAID -> GraphReport.diagram(Notation.MERMAID);
          case OPENLINEAGE -> GraphReport.openLineage(job);
        };
    return new TextPrinter(report, streams(), style());
  }
}
