package dev.fixpoint.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.protobuf.util.JsonFormat;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.DisplayText;
import dev.fixpoint.display.Style;
import dev.fixpoint.interop.substrait.SubstraitWriter;
import dev.fixpoint.sql.Query;
import dev.fixpoint.tree.support.BoundedText;
import io.substrait.proto.Plan;
import java.io.IOException;

/** A query's plan as Substrait, in protobuf's JSON form. */
public final class SubstraitReport implements Report {
  private final PlanPhase phase;

  private final SubstraitWriter.Target target;
  private final boolean coversWrites;

  public SubstraitReport(PlanPhase phase, SubstraitWriter.Target target, boolean coversWrites) {
    this.phase = phase;
    this.target = target;
    this.coversWrites = coversWrites;
  }

  @Override
  public boolean coversWrites() {
    return coversWrites;
  }

  @Override
  public String text(Job job, Style style) {
    BoundedText text = new BoundedText(job.context().deadline());
    printed(JsonFormat.printer(), job)
        .lines()
        .forEach(line -> text.add(DisplayText.onOneLine(line)).add("\n"));
    return text.toString();
  }

  private String printed(JsonFormat.Printer printer, Job job) {
    BoundedText text = new BoundedText(job.context().deadline());
    try {
      printer.appendTo(planOf(job), text);
    } catch (IOException e) {
      throw new IllegalStateException("a plan holds no message of an unknown type", e);
    }
    return text.toString();
  }

  @Override
  public void writeFields(Job job, JsonGenerator json) throws IOException {
    String plan = printed(JsonFormat.printer().omittingInsignificantWhitespace(), job);
    Columns.write(json, Columns.ofResult(job.query()));
    json.writeFieldName("substrait");
    json.writeRawValue(DisplayText.onOneLine(plan));
  }

  Plan planOf(Job job) {
    if (job.query().kind() != Query.Kind.QUERY && job.query().kind() != Query.Kind.WRITE) {
      throw SqlException.unsupported("writing an EXPLAIN statement as Substrait");
    }
    return SubstraitWriter.of(job.planner())
        .withTarget(target)
        .write(phase.planOf(job.query()), job.context().deadline());
  }
}
