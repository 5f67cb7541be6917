package dev.fixpoint.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.cli.io.Streams;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import io.vavr.collection.Array;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Prints all the diagnostics as one SARIF 2.1.0 log, which code review tools show in place. */
public final class SarifPrinter implements Printer {
  private record Finding(String file, Diagnostic fault) {}

  private final Streams streams;
  private final List<Finding> findings = new ArrayList<>();

  public SarifPrinter(Streams streams) {
    this.streams = streams;
  }

  @Override
  public void query(Job job) {}

  @Override
  public void failed(ScriptStatement statement, Array<Diagnostic> faults) {
    faults.forEach(fault -> findings.add(new Finding(statement.file(), fault)));
  }

  @Override
  public void finish() {
    String log =
        JsonOutput.object(
            json -> {
              json.writeStringField("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
              json.writeStringField("version", "2.1.0");
              JsonOutput.writeObjects(json, "runs", List.of(findings), all -> writeRun(json));
            });
    streams.print(log + "\n");
  }

  private void writeRun(JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("tool");
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", "Fixpoint");
    JsonOutput.writeObjects(
        json,
        "rules",
        findings.stream().map(finding -> finding.fault().errorClass()).distinct().toList(),
        errorClass -> json.writeStringField("id", errorClass));
    json.writeEndObject();
    json.writeEndObject();
    json.writeStringField("columnKind", "unicodeCodePoints");
    JsonOutput.writeObjects(json, "results", findings, finding -> writeResult(json, finding));
  }

  private static void writeResult(JsonGenerator json, Finding finding) throws IOException {
    Diagnostic fault = finding.fault();
    json.writeStringField("ruleId", fault.errorClass());
    json.writeStringField("level", SummaryPrinter.isUnsupported(fault) ? "warning" : "error");
    json.writeObjectFieldStart("message");
    json.writeStringField("text", messageOf(fault));
    json.writeEndObject();
    JsonOutput.writeObjects(
        json,
        "locations",
        List.of(fault.spanInStatement()),
        span -> writeLocation(json, finding.file(), span));
  }

  /** In a SARIF message, square brackets make a link. */
  private static String messageOf(Diagnostic fault) {
    String place = fault.viewUses().isEmpty() ? "" : " (in " + fault.span() + ")";
    String advice =
        fault.suggestions().isEmpty() ? "" : "; did you mean " + fault.suggestions().head() + "?";
    return (fault.message() + place + advice).replace("[", "\\[").replace("]", "\\]");
  }

  private static void writeLocation(JsonGenerator json, String file, Span span) throws IOException {
    json.writeObjectFieldStart("physicalLocation");
    json.writeObjectFieldStart("artifactLocation");
    json.writeStringField("uri", uriOf(file));
    json.writeEndObject();
    json.writeObjectFieldStart("region");
    json.writeNumberField("startLine", span.line());
    json.writeNumberField("startColumn", span.column());
    json.writeNumberField("endLine", span.source().lineAt(span.end()));
    json.writeNumberField("endColumn", span.source().columnAt(span.end()));
    json.writeEndObject();
    json.writeEndObject();
  }

  /** A relative path stays relative, since review tools resolve it against the repository. */
  private static String uriOf(String file) {
    Path path = Path.of(file).normalize();
    if (path.isAbsolute()) {
      return path.toUri().toASCIIString();
    }
    return Array.ofAll(path)
        .map(name -> URLEncoder.encode(name.toString(), UTF_8).replace("+", "%20"))
        .mkString("/");
  }
}
