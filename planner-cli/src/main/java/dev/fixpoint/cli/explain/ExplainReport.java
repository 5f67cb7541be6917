package dev.fixpoint.cli.explain;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.cli.io.TextTable;
import dev.fixpoint.cli.io.TextTable.Heading;
import dev.fixpoint.cli.report.Columns;
import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.cli.script.Trace;
import dev.fixpoint.cli.script.Trace.RuleTotals;
import dev.fixpoint.display.Style;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.rule.RuleChange;
import dev.fixpoint.sql.Query;
import dev.fixpoint.tree.support.BoundedText;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A query's plans and, if asked for, each rule's changes and each rule's totals. */
public record ExplainReport(List<PlanPhase> phases, boolean showsTrace, boolean showsRules)
    implements Report {

  @Override
  public String text(Job job, Style style) {
    Deadline deadline = job.context().deadline();
    BoundedText text = new BoundedText(deadline);
    String gap = "";
    int changes = 0;
    for (Step step : steps(job)) {
      deadline.check();
      if (step instanceof Step.Result result && phases.contains(result.phase())) {
        text.add(gap).add(result.phase().section(job.query(), style, deadline));
        gap = "\n";
      } else if (step instanceof Step.Change fired && showsTrace) {
        text.add(gap).add(section(++changes, fired.change(), style, deadline));
        gap = "\n";
      }
    }
    if (showsTrace && job.trace().omitted() > 0) {
      text.add(gap)
          .add(style.faint("-- the last " + job.trace().omitted() + " changes are left out"))
          .add("\n");
    }
    if (showsRules) {
      text.add(gap).add(PlanPhase.heading("Rules", style) + ruleTable(job.trace()).render(style));
    }
    return text.toString();
  }

  @Override
  public boolean coversWrites() {
    return true;
  }

  private List<Step> steps(Job job) {
    return Step.upTo(phases.get(phases.size() - 1), job);
  }

  private static String section(int number, RuleChange change, Style style, Deadline deadline) {
    return style.bold("-- " + number + ". " + change.rule())
        + style.faint(" (" + change.batch() + ")")
        + "\n"
        + PlanDiff.between(change.before(), change.after(), style, deadline);
  }

  private static TextTable ruleTable(Trace trace) {
    TextTable table =
        new TextTable(
            List.of(
                Heading.text("rule"),
                Heading.number("firings"),
                Heading.number("attempts"),
                Heading.number("microseconds")));
    for (RuleTotals rule : trace.totals()) {
      table.add(
          List.of(
              rule.rule(),
              Long.toString(rule.firings()),
              Long.toString(rule.attempts()),
              Long.toString(micros(rule.nanos()))));
    }
    return table;
  }

  @Override
  public void writeFields(Job job, JsonGenerator json) throws IOException {
    Query query = job.query();
    Columns.write(json, query.analyzed().output());
    phases.forEach(
        phase -> PlanJson.write(json, phase.toString(), phase.planOf(query), phase.notesOf(query)));
    json.writeObjectFieldStart("micros");
    json.writeNumberField("parse", micros(query.parseNanos()));
    json.writeNumberField("analyze", micros(query.analyzeNanos()));
    if (phases.contains(PlanPhase.OPTIMIZED)) {
      json.writeNumberField("optimize", micros(query.optimizeNanos()));
    }
    json.writeEndObject();
    if (showsTrace) {
      JsonOutput.writeObjects(json, "trace", job.trace().firings(), firing -> write(json, firing));
    }
    if (showsRules) {
      JsonOutput.writeObjects(json, "rules", job.trace().totals(), rule -> write(json, rule));
    }
  }

  private static void write(JsonGenerator json, Trace.Firing firing) throws IOException {
    json.writeStringField("batch", firing.batch());
    json.writeStringField("rule", firing.rule());
  }

  private static void write(JsonGenerator json, RuleTotals rule) throws IOException {
    json.writeStringField("rule", rule.rule());
    json.writeNumberField("firings", rule.firings());
    json.writeNumberField("attempts", rule.attempts());
    json.writeNumberField("micros", micros(rule.nanos()));
  }

  /** Rounds up, so that a phase that ran never shows as having taken no time. */
  private static long micros(long nanos) {
    return TimeUnit.NANOSECONDS.toMicros(nanos + 999);
  }
}
