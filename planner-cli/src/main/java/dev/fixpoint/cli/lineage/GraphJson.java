package dev.fixpoint.cli.lineage;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.type.DataType;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A script's graph as the fields of one JSON object. */
record GraphJson(ScriptGraph graph) implements JsonOutput.Fields {
  @Override
  public void writeTo(JsonGenerator json) throws IOException {
    JsonOutput.writeObjects(
        json,
        "datasets",
        graph.datasets().entrySet(),
        entry -> writeDataset(json, entry.getKey(), entry.getValue()));
    JsonOutput.writeObjects(json, "edges", graph.edges(), edge -> writeEdge(json, edge));
  }

  private void writeDataset(JsonGenerator json, Dataset dataset, Map<String, DataType> columns)
      throws IOException {
    json.writeStringField("name", dataset.name());
    json.writeStringField("kind", dataset.kind().name().toLowerCase(Locale.ROOT));
    json.writeBooleanField("read", graph.isRead(dataset));
    json.writeBooleanField("written", graph.isWritten(dataset));
    if (graph.isAssumed(dataset)) {
      json.writeBooleanField("assumed", true);
    }
    JsonOutput.writeObjects(
        json,
        "columns",
        columns.entrySet(),
        column -> {
          json.writeStringField("name", column.getKey());
          json.writeStringField("type", column.getValue().name());
          for (Set<String> sources : graph.firstSourcesOf(dataset, column.getKey())) {
            JsonOutput.writeStrings(json, "firstSources", sources);
          }
        });
  }

  private static void writeEdge(JsonGenerator json, ScriptGraph.Edge edge) throws IOException {
    json.writeStringField("from", edge.from().toString());
    json.writeStringField("to", edge.to().toString());
    json.writeStringField("role", edge.role().name().toLowerCase(Locale.ROOT));
    json.writeBooleanField("direct", edge.role().isDirect());
    json.writeStringField("file", edge.file());
    json.writeNumberField("line", edge.line());
  }
}
