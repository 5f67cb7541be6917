package dev.fixpoint.cli.explain;

import dev.fixpoint.cli.explain.NodeTable.Node;
import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.TextReport;
import dev.fixpoint.display.Style;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.RowNotes;
import dev.fixpoint.tree.support.BoundedText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One diagram for each query, with a frame for each phase. */
public record DiagramReport(Notation notation, List<PlanPhase> phases) implements TextReport {
  private static final int LINE_WIDTH = 48;
  private static final int MAX_LINES = 12;

  @Override
  public boolean coversWrites() {
    return true;
  }

  @Override
  public String text(Job job, Style style) {
    BoundedText groups = new BoundedText(job.context().deadline());
    for (PlanPhase phase : phases) {
      String body =
          draw(
              phase.planOf(job.query()),
              phase.notesOf(job.query()),
              phase.toString().substring(0, 1),
              job.context().deadline());
      groups.add(notation.group(phase.toString(), phase.title(), body));
    }
    groups.add(notation.inOrder(phases.stream().map(PlanPhase::toString).toList()));
    return notation.diagram(groups.toString());
  }

  private String draw(LogicalPlan plan, RowNotes notes, String prefix, Deadline deadline) {
    NodeTable table = new NodeTable(deadline);
    table.add(plan, notes);
    List<Node> nodes = table.nodes();
    BoundedText text = new BoundedText(deadline);
    Consumer<String> line = statement -> text.add("    ").add(statement).add("\n");
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      String id = prefix + i;
      line.accept(notation.node(id, labelLines(node)));
      node.children().forEach(child -> line.accept(notation.edge(id, prefix + child, false)));
      node.subqueries().forEach(child -> line.accept(notation.edge(id, prefix + child, true)));
    }
    return text.toString();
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
