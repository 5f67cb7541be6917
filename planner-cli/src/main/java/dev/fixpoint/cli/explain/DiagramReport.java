package dev.fixpoint.cli.explain;

import dev.fixpoint.cli.explain.NodeTable.Node;
import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.TextReport;
import dev.fixpoint.display.Style;
import dev.fixpoint.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;

/** One diagram for each query, with a frame for each phase. */
public record DiagramReport(Notation notation, List<PlanPhase> phases) implements TextReport {
  private static final int LINE_WIDTH = 48;
  private static final int MAX_LINES = 12;

  @Override
  public String text(Job job, Style style) {
    StringBuilder groups = new StringBuilder();
    for (PlanPhase phase : phases) {
      String body = draw(phase.planOf(job.query()), phase.toString().substring(0, 1));
      groups.append(notation.group(phase.toString(), phase.title(), body));
    }
    groups.append(notation.inOrder(phases.stream().map(PlanPhase::toString).toList()));
    return notation.diagram(groups.toString());
  }

  private String draw(LogicalPlan plan, String prefix) {
    NodeTable table = new NodeTable();
    table.add(plan);
    List<Node> nodes = table.nodes();
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      String id = prefix + i;
      lines.add(notation.node(id, labelLines(node)));
      node.children().forEach(child -> lines.add(notation.edge(id, prefix + child, false)));
      node.subqueries().forEach(child -> lines.add(notation.edge(id, prefix + child, true)));
    }
    return String.join("\n", lines).indent(4);
  }

  /** The kind, then the detail wrapped at spaces. */
  private static List<String> labelLines(Node node) {
    List<String> lines = new ArrayList<>(List.of(node.kind()));
    String rest = node.detail();
    while (!rest.isEmpty() && lines.size() < MAX_LINES) {
      int end = lineEnd(rest);
      lines.add(rest.substring(0, end));
      rest = rest.substring(end).stripLeading();
    }
    if (!rest.isEmpty()) {
      lines.add("…");
    }
    return lines;
  }

  private static int lineEnd(String text) {
    if (text.codePointCount(0, text.length()) <= LINE_WIDTH) {
      return text.length();
    }
    int limit = text.offsetByCodePoints(0, LINE_WIDTH);
    int space = text.lastIndexOf(' ', limit);
    return space > 0 ? space : limit;
  }
}
