package dev.fixpoint.cli.script;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.cli.io.Streams;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import io.vavr.collection.Array;
import java.io.IOException;

/** Prints one line of JSON for each statement. */
public final class JsonPrinter implements Printer {
  private final Report report;
  private final Streams streams;

  public JsonPrinter(Report report, Streams streams) {
    this.report = report;
    this.streams = streams;
  }

  @Override
  public void query(Job job) {
    JsonOutput.Fields fields = line(job.statement(), json -> report.writeFields(job, json));
    streams.print(JsonOutput.object(job.context().deadline(), fields) + "\n");
  }

  @Override
  public boolean showsWrites() {
    return report.coversWrites();
  }

  @Override
  public void done(ScriptStatement statement) {
    print(statement, json -> {});
  }

  @Override
  public void failed(ScriptStatement statement, Array<Diagnostic> faults) {
    report.failed(statement);
    print(
        statement,
        json -> {
          json.writeObjectFieldStart("error");
          writeFault(json, faults.head());
          json.writeEndObject();
          JsonOutput.writeObjects(
              json, "diagnostics", faults, fault -> writeDiagnostic(json, fault));
        });
  }

  private void print(ScriptStatement statement, JsonOutput.Fields fields) {
    streams.print(JsonOutput.object(line(statement, fields)) + "\n");
  }

  private static JsonOutput.Fields line(ScriptStatement statement, JsonOutput.Fields fields) {
    return json -> {
      json.writeNumberField("line", statement.span().line());
      json.writeStringField("file", statement.file());
      for (String kind : statement.kind()) {
        json.writeStringField("kind", kind);
      }
      fields.writeTo(json);
    };
  }

  private static void writeDiagnostic(JsonGenerator json, Diagnostic fault) throws IOException {
    writeFault(json, fault);
    JsonOutput.writeStrings(json, "suggestions", fault.suggestions());
    if (!fault.viewUses().isEmpty()) {
      JsonOutput.writeObjects(
          json,
          "views",
          fault.viewUses().init().prepend(fault.span()).filter(Span::isKnown),
          span -> {
            json.writeStringField("source", span.source().name());
            writePosition(json, span);
          });
    }
  }

  private static void writeFault(JsonGenerator json, Diagnostic fault) throws IOException {
    json.writeStringField("class", fault.errorClass());
    json.writeStringField("message", fault.message());
    writePosition(json, fault.spanInStatement());
  }

  private static void writePosition(JsonGenerator json, Span span) throws IOException {
    json.writeNumberField("line", span.line());
    json.writeNumberField("column", span.column());
  }
}
