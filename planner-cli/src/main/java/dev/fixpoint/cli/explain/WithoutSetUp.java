package dev.fixpoint.cli.explain;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.TextReport;
import dev.fixpoint.display.Style;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Values;
import dev.fixpoint.sql.Query;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.write.Insert;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Leaves out the INSERTs of literal rows, with which a script fills its tables before the
 * statements that its reader cares about. They are reported only if the script has nothing else.
 */
public final class WithoutSetUp implements TextReport {
  private final TextReport report;
  private final Style style;
  private final List<Job> heldBack = new ArrayList<>();
  private boolean hasReported;

  public WithoutSetUp(TextReport report, Style style) {
    this.report = report;
    this.style = style;
  }

  @Override
  public boolean coversWrites() {
    return report.coversWrites();
  }

  @Override
  public String text(Job job, Style jobStyle) {
    if (!insertsLiteralRows(job)) {
      hasReported = true;
      heldBack.clear();
      return report.text(job, jobStyle);
    }
    if (!hasReported) {
      QueryContext later = job.context().withDeadline(Deadline.NONE);
      heldBack.add(new Job(job.statement(), job.query(), job.planner(), later, job.trace()));
    }
    return "";
  }

  @Override
  public String ending() {
    return Array.ofAll(heldBack)
            .map(job -> report.text(job, style))
            .reject(String::isEmpty)
            .mkString("\n")
        + report.ending();
  }

  private static boolean insertsLiteralRows(Job job) {
    if (job.query().kind() != Query.Kind.WRITE
        || !(job.query().analyzed() instanceof Insert insert)) {
      return false;
    }
    LogicalPlan source = insert.source();
    while (source instanceof Project && !source.contains(Trait.SUBQUERY)) {
      source = source.children().head();
    }
    return source instanceof Values && !source.output().isEmpty();
  }
}
