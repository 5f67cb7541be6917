package dev.fixpoint.cli.lineage;

import dev.fixpoint.cli.explain.Notation;
import dev.fixpoint.cli.lineage.ScriptGraph.Edge;
import dev.fixpoint.cli.lineage.ScriptGraph.Node;
import dev.fixpoint.display.DisplayText;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Draws a script's graph: a frame for each dataset, and a dashed edge for an indirect input. */
final class GraphDiagram {
  private final ScriptGraph graph;
  private final Notation notation;
  private final Map<Node, String> ids = new HashMap<>();

  GraphDiagram(ScriptGraph graph, Notation notation) {
    this.graph = graph;
    this.notation = notation;
  }

  String draw() {
    Map<List<Node>, Boolean> isDirect = new LinkedHashMap<>();
    Set<Node> linked = new HashSet<>();
    for (Edge edge : graph.edges()) {
      // What a DELETE or an UPDATE reads of its own target would only tangle the picture.
      if (edge.role().isDirect() || !edge.from().dataset().equals(edge.to().dataset())) {
        List<Node> ends = List.of(edge.from(), edge.to());
        isDirect.merge(ends, edge.role().isDirect(), Boolean::logicalOr);
        linked.addAll(ends);
      }
    }
    StringBuilder body = new StringBuilder();
    graph
        .datasets()
        .forEach((dataset, columns) -> body.append(frame(dataset, columns.keySet(), linked)));
    isDirect.forEach(
        (ends, direct) ->
            body.append(notation.edge(idOf(ends.get(0)), idOf(ends.get(1)), !direct).indent(2)));
    return notation.diagramFromLeftToRight(body.toString());
  }

  private String frame(Dataset dataset, Set<String> columns, Set<Node> linked) {
    StringBuilder nodes = new StringBuilder();
    for (String column : columns) {
      Node node = new Node(dataset, Option.some(column));
      if (linked.contains(node) || graph.firstSourcesOf(dataset, column).isDefined()) {
        nodes.append(box(node, column));
      }
    }
    Node rows = Node.rowsOf(dataset);
    if (linked.contains(rows) || nodes.isEmpty()) {
      nodes.append(box(rows, "(rows)"));
    }
    String title =
        notation.escape(
            DisplayText.onOneLine(dataset.name()) + (graph.isAssumed(dataset) ? " (assumed)" : ""));
    return notation.group("of_" + idOf(rows), title, nodes.toString());
  }

  private String box(Node node, String label) {
    return notation.node(idOf(node), List.of(DisplayText.onOneLine(label))).indent(4);
  }

  private String idOf(Node node) {
    return ids.computeIfAbsent(node, unseen -> "n" + ids.size());
  }
}
