package dev.fixpoint.cli.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.cli.explain.NodeTable.Node;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.TextReport;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.display.Style;
import dev.fixpoint.sql.Query;
import dev.fixpoint.tree.support.BoundedText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** One self-contained web page that steps through the rules, for all of a script's queries. */
public final class PageReport implements TextReport {
  /** Each change rebuilds all the nodes above it, so a deep plan's steps could fill gigabytes. */
  private static final int MAX_NODES = 100_000;

  private static final long MAX_STEP_CHARACTERS = 5_000_000;

  private final List<String> queries = new ArrayList<>();
  private long characters;

  @Override
  public boolean coversWrites() {
    return true;
  }

  @Override
  public String text(Job job, Style style) {
    List<Step> steps = Step.upTo(PlanPhase.OPTIMIZED, job);
    String query =
        JsonOutput.object(job.context().deadline(), json -> writeQuery(json, job, steps));
    BoundedText.requireFits(characters + query.length());
    characters += query.length();
    queries.add(query);
    return "";
  }

  @Override
  public String ending() {
    // Without a "<", no text in the data can end its script element.
    String data = ("[" + String.join(",", queries) + "]").replace("<", "\\u003c");
    return resource("page.html")
        .replace("@page.css@", resource("page.css"))
        .replace("@page.js@", resource("page.js"))
        .replace("@data@", data);
  }

  private static void writeQuery(JsonGenerator json, Job job, List<Step> steps) throws IOException {
    Span statement = job.statement().span();
    NodeTable table = new NodeTable(job.context().deadline());
    json.writeStringField("title", statement.source().name() + ":" + statement.line());
    json.writeStringField("sql", statement.text());
    int written = 0;
    int firings = 0;
    json.writeArrayFieldStart("steps");
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      firings++;
      if (i + 1 < steps.size() && areOfOneRule(step, steps.get(i + 1))) {
        continue;
      }
      if (step instanceof Step.Result
          || (table.nodes().size() < MAX_NODES && table.characters() < MAX_STEP_CHARACTERS)) {
        json.writeStartObject();
        writeStep(json, step, job.query(), table);
        json.writeNumberField("firings", firings);
        json.writeEndObject();
        written += firings;
      }
      firings = 0;
    }
    json.writeEndArray();
    json.writeNumberField("omitted", steps.size() - written + job.trace().omitted());
    JsonOutput.writeObjects(json, "nodes", table.nodes(), node -> writeNode(json, node));
  }

  private static boolean areOfOneRule(Step first, Step second) {
    return first instanceof Step.Change one
        && second instanceof Step.Change next
        && one.change().rule().equals(next.change().rule())
        && one.change().batch().equals(next.change().batch());
  }

  private static void writeStep(JsonGenerator json, Step step, Query query, NodeTable table)
      throws IOException {
    if (step instanceof Step.Change fired) {
      json.writeStringField("title", fired.change().rule());
      json.writeStringField("batch", fired.change().batch());
      json.writeNumberField("root", table.add(fired.change().after()));
    } else if (step instanceof Step.Result result) {
      json.writeStringField("title", result.phase().title());
      json.writeNumberField("root", table.add(result.plan(), result.phase().notesOf(query)));
    }
  }

  private static void writeNode(JsonGenerator json, Node node) throws IOException {
    json.writeStringField("kind", node.kind());
    json.writeStringField("detail", node.detail());
    JsonOutput.writeInts(
        json, "children", node.children().toJavaStream().mapToInt(i -> i).toArray());
    JsonOutput.writeInts(
        json, "subqueries", node.subqueries().toJavaStream().mapToInt(i -> i).toArray());
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(PageReport.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
