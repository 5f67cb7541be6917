package dev.fixpoint.cli.lineage;

import dev.fixpoint.catalog.CatalogChange;
import dev.fixpoint.cli.explain.Notation;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.cli.io.TextTable;
import dev.fixpoint.cli.io.TextTable.Heading;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.ScriptStatement;
import dev.fixpoint.cli.script.TextReport;
import dev.fixpoint.display.Style;
import dev.fixpoint.sql.Query;
import io.vavr.collection.Array;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Prints nothing for a statement, and the graph of the whole script at its end. */
public final class GraphReport implements TextReport {
  private final ScriptGraph graph = new ScriptGraph();
  private final Function<ScriptGraph, String> format;

  private GraphReport(Function<ScriptGraph, String> format) {
    this.format = format;
  }

  public static GraphReport text(Style style) {
    return new GraphReport(graph -> firstSources(graph).render(style));
  }

  public static GraphReport json() {
    return new GraphReport(graph -> JsonOutput.object(new GraphJson(graph)) + "\n");
  }

  public static GraphReport diagram(Notation notation) {
    return new GraphReport(graph -> new GraphDiagram(graph, notation).draw());
  }

  public static GraphReport openLineage(String job) {
    return new GraphReport(
        graph -> JsonOutput.object(new OpenLineageEvent(graph, job, Instant.now())) + "\n");
  }

  @Override
  public boolean coversWrites() {
    return true;
  }

  @Override
  public String text(Job job, Style style) {
    if (job.query().kind() == Query.Kind.WRITE) {
      graph.add(job.statement(), LineageReport.lineageOf(job));
    }
    return "";
  }

  @Override
  public void changed(ScriptStatement statement, CatalogChange change) {
    graph.add(statement, change);
  }

  @Override
  public String ending() {
    return format.apply(graph);
  }

  private static TextTable firstSources(ScriptGraph graph) {
    TextTable table =
        new TextTable(List.of(Heading.text("written column"), Heading.text("first sources")));
    graph
        .datasets()
        .forEach(
            (dataset, columns) -> {
              for (String column : columns.keySet()) {
                for (Set<String> sources : graph.firstSourcesOf(dataset, column)) {
                  LineageReport.addRows(table, dataset.name() + "." + column, Array.ofAll(sources));
                }
              }
            });
    Array<String> assumed =
        Array.ofAll(graph.datasets().keySet()).filter(graph::isAssumed).map(Dataset::name);
    if (!assumed.isEmpty()) {
      LineageReport.addRows(table, "(assumed)", assumed);
    }
    return table;
  }
}
