package dev.fixpoint.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.cli.io.TextTable;
import dev.fixpoint.cli.io.TextTable.Heading;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.display.Counts;
import dev.fixpoint.display.Style;
import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.Query;
import dev.fixpoint.type.Variant;
import io.vavr.collection.Array;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A query's rows, from the reference interpreter; for an EXPLAIN statement, its plan. */
public final class RowsReport implements Report {
  private final PlanPhase phase;

  /** Runs the plan of the given phase. */
  public RowsReport(PlanPhase phase) {
    this.phase = phase;
  }

  @Override
  public String text(Job job, Style style) {
    if (job.query().kind() != Query.Kind.QUERY) {
      return explanation(job, style);
    }
    Array<Column> columns = Columns.ofResult(job.query());
    TextTable table =
        new TextTable(columns.map(c -> new Heading(c.name(), c.type().isNumeric())).asJava());
    List<List<@Nullable String>> rows = rows(job);
    for (List<@Nullable String> row : rows) {
      table.add(row.stream().map(value -> Objects.toString(value, "NULL")).toList());
    }
    return table.render(style) + style.faint("(" + Counts.of(rows.size(), "row") + ")") + "\n";
  }

  @Override
  public void writeFields(Job job, JsonGenerator json) throws IOException {
    Columns.write(json, Columns.ofResult(job.query()));
    write(json, rows(job));
  }

  static void write(JsonGenerator json, Iterable<List<@Nullable String>> rows) throws IOException {
    json.writeArrayFieldStart("rows");
    for (List<@Nullable String> row : rows) {
      json.writeStartArray();
      for (String value : row) {
        json.writeString(value);
      }
      json.writeEndArray();
    }
    json.writeEndArray();
  }

  private List<List<@Nullable String>> rows(Job job) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    if (job.query().kind() == Query.Kind.QUERY) {
      LogicalPlan plan = phase.planOf(job.query());
      job.planner()
          .run(plan, job.context())
          .forEach(row -> rows.add(asText(row, plan.output(), job.query().settings())));
    } else {
      rows.add(List.of(explanation(job, Style.PLAIN)));
    }
    return rows;
  }

  static List<@Nullable String> asText(
      List<@Nullable Object> row, Array<Column> columns, Settings settings) {
    List<@Nullable String> texts = new ArrayList<>(row.size());
    for (int i = 0; i < row.size(); i++) {
      Object value = row.get(i);
      texts.add(
          value == null || Variant.NULL.equals(value)
              ? null
              : Casts.text(value, columns.get(i).type(), settings));
    }
    return texts;
  }

  private String explanation(Job job, Style style) {
    Query query = job.query();
    List<PlanPhase> shown =
        switch (query.kind()) {
          case EXPLAIN_EXTENDED -> phase.withEarlier();
          case EXPLAIN_COST, EXPLAIN_ANALYZE -> List.of(PlanPhase.OPTIMIZED);
          default -> List.of(phase);
        };
    return Array.ofAll(shown)
        .map(each -> each.section(query, style, job.context().deadline()))
        .mkString("\n");
  }
}
