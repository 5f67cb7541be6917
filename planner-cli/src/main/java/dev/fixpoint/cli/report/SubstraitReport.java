package dev.fixpoint.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.DisplayText;
import dev.fixpoint.display.Style;
import dev.fixpoint.interop.substrait.SubstraitWriter;
import dev.fixpoint.sql.Query;
import io.substrait.proto.Plan;
import java.io.IOException;
import java.util.stream.Collectors;

/** A query's plan as Substrait, in protobuf's JSON form. */
public final class SubstraitReport implements Report {
  private final PlanPhase phase;

  public SubstraitReport(PlanPhase phase) {
    this.phase = phase;
  }

  @Override
  public String text(Job job, Style style) {
    try {
      String plan = JsonFormat.printer().print(planOf(job));
      return plan.lines().map(DisplayText::onOneLine).collect(Collectors.joining("\n", "", "\n"));
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalStateException("a plan holds no message of an unknown type", e);
    }
  }

  @Override
  public void writeFields(Job job, JsonGenerator json) throws IOException {
    String plan = JsonFormat.printer().omittingInsignificantWhitespace().print(planOf(job));
    Columns.write(json, Columns.ofResult(job.query()));
    json.writeFieldName("substrait");
    json.writeRawValue(DisplayText.onOneLine(plan));
  }

  Plan planOf(Job job) {
    if (job.query().kind() != Query.Kind.QUERY) {
      throw SqlException.unsupported("writing an EXPLAIN statement as Substrait");
    }
    return SubstraitWriter.of(job.planner()).write(phase.planOf(job.query()));
  }
}
