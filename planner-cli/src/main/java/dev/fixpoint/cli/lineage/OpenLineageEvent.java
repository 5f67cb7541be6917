package dev.fixpoint.cli.lineage;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.analysis.LineageInput.Role;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.cli.lineage.ScriptGraph.Edge;
import dev.fixpoint.cli.lineage.ScriptGraph.Node;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * A script's graph as an OpenLineage job event, which is the event for lineage that is known
 * without a run. Each output has a column-lineage facet.
 */
final class OpenLineageEvent implements JsonOutput.Fields {
  private static final String PRODUCER = "pkg:maven/dev.fixpoint/planner-cli";
  private static final String SPECIFICATION = "https://openlineage.io/spec/";
  private static final String EVENT_SCHEMA =
      SPECIFICATION + "2-0-2/OpenLineage.json#/$defs/JobEvent";
  private static final String FACET_SCHEMA =
      SPECIFICATION
          + "facets/1-2-0/ColumnLineageDatasetFacet.json#/$defs/ColumnLineageDatasetFacet";

  private final ScriptGraph graph;
  private final String job;
  private final Instant time;
  private final Map<Node, Map<Node, Set<Role>>> inputsByOutput = new HashMap<>();

  OpenLineageEvent(ScriptGraph graph, String job, Instant time) {
    this.graph = graph;
    this.job = job;
    this.time = time;
    for (Edge edge : graph.edges()) {
      if (edge.from().column().isDefined()) {
        inputsByOutput
            .computeIfAbsent(edge.to(), unseen -> new LinkedHashMap<>())
            .computeIfAbsent(edge.from(), unseen -> new TreeSet<>())
            .add(edge.role());
      }
    }
  }

  @Override
  public void writeTo(JsonGenerator json) throws IOException {
    json.writeStringField("eventTime", time.toString());
    json.writeStringField("producer", PRODUCER);
    json.writeStringField("schemaURL", EVENT_SCHEMA);
    json.writeObjectFieldStart("job");
    json.writeStringField("namespace", "fixpoint");
    json.writeStringField("name", job);
    json.writeEndObject();
    Array<Dataset> datasets = Array.ofAll(graph.datasets().keySet());
    JsonOutput.writeObjects(
        json, "inputs", datasets.filter(graph::isRead), dataset -> writeName(json, dataset));
    JsonOutput.writeObjects(
        json, "outputs", datasets.filter(graph::isWritten), dataset -> writeOutput(json, dataset));
  }

  private void writeOutput(JsonGenerator json, Dataset dataset) throws IOException {
    writeName(json, dataset);
    json.writeObjectFieldStart("facets");
    json.writeObjectFieldStart("columnLineage");
    json.writeStringField("_producer", PRODUCER);
    json.writeStringField("_schemaURL", FACET_SCHEMA);
    json.writeObjectFieldStart("fields");
    for (String column : graph.datasets().getOrDefault(dataset, Map.of()).keySet()) {
      Node output = new Node(dataset, Option.some(column));
      if (inputsByOutput.containsKey(output)) {
        json.writeObjectFieldStart(column);
        writeInputs(json, "inputFields", output);
        json.writeEndObject();
      }
    }
    json.writeEndObject();
    writeInputs(json, "dataset", Node.rowsOf(dataset));
    json.writeEndObject();
    json.writeEndObject();
  }

  private void writeInputs(JsonGenerator json, String field, Node output) throws IOException {
    JsonOutput.writeObjects(
        json,
        field,
        inputsByOutput.getOrDefault(output, Map.of()).entrySet(),
        input -> {
          writeName(json, input.getKey().dataset());
          json.writeStringField("field", input.getKey().column().get());
          JsonOutput.writeObjects(
              json,
              "transformations",
              input.getValue(),
              role -> {
                json.writeStringField("type", role.isDirect() ? "DIRECT" : "INDIRECT");
                json.writeStringField("subtype", role.name());
              });
        });
  }

  private static void writeName(JsonGenerator json, Dataset dataset) throws IOException {
    json.writeStringField("namespace", dataset.namespace());
    json.writeStringField("name", dataset.localName());
  }
}
