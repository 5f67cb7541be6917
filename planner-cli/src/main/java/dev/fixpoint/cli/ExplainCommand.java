package dev.fixpoint.cli;

import dev.fixpoint.cli.explain.DiagramReport;
import dev.fixpoint.cli.explain.ExplainReport;
import dev.fixpoint.cli.explain.Notation;
import dev.fixpoint.cli.explain.PageReport;
import dev.fixpoint.cli.explain.WithoutSetUp;
import dev.fixpoint.cli.io.UsageException;
import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.script.JsonPrinter;
import dev.fixpoint.cli.script.Printer;
import dev.fixpoint.cli.script.TextPrinter;
import dev.fixpoint.cli.script.TextReport;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "explain", description = "Print each query's parsed, analyzed and optimized plan.")
final class ExplainCommand extends ScriptCommand {
  enum Format {
    TEXT,
    JSON,
    DOT,
    MERMAID,
    HTML
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "text (default), json, dot, mermaid, or html: a page that steps through the rules.")
  private Format format = Format.TEXT;

  @Option(
      names = "--phase",
      paramLabel = "PHASE",
      split = ",",
      description = "Print only these plans: parsed, analyzed, optimized.")
  private Set<PlanPhase> phases = EnumSet.allOf(PlanPhase.class);

  @Option(names = "--trace", description = "Show each rule's change to the plan.")
  private boolean showsTrace;

  @Option(names = "--rules", description = "Add a table of each rule's firings and time.")
  private boolean showsRules;

  @Option(
      names = "--federate",
      description = "Show the queries that 'run' would send to each database.")
  private boolean federates;

  @Override
  boolean federates() {
    return federates;
  }

  @Override
  boolean traces() {
    return showsTrace || showsRules || format == Format.HTML;
  }

  @Override
  boolean toleratesUnknownTypes() {
    return true;
  }

  @Override
  Printer printer() {
    List<PlanPhase> shown = phases.stream().sorted().toList();
    if (shown.isEmpty()) {
      throw new UsageException("--phase needs one of parsed, analyzed and optimized");
    }
    ExplainReport report = new ExplainReport(shown, showsTrace, showsRules);
    return switch (format) {
      case TEXT -> asText(report);
      case JSON -> new JsonPrinter(report, streams());
      case DOT -> asText(diagram(Notation.DOT, shown));
      case MERMAID -> asText(diagram(Notation.MERMAID, shown));
      case HTML -> asText(new PageReport());
    };
  }

  private TextReport diagram(Notation notation, List<PlanPhase> shown) {
    if (traces()) {
      throw new UsageException("a diagram cannot show the rules; use --format text, json or html");
    }
    return new DiagramReport(notation, shown);
  }

  private Printer asText(TextReport report) {
    return new TextPrinter(new WithoutSetUp(report, style()), streams(), style());
  }
}
