package dev.fixpoint.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Style;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.sql.Query;
import java.io.IOException;

/** A query's plan as SQL for another engine. As text, the queries make a script. */
public final class SqlReport implements Report {
  private final SqlDialect dialect;
  private final PlanPhase phase;

  private final boolean coversWrites;

  public SqlReport(SqlDialect dialect, PlanPhase phase, boolean coversWrites) {
    this.dialect = dialect;
    this.phase = phase;
    this.coversWrites = coversWrites;
  }

  @Override
  public boolean coversWrites() {
    return coversWrites;
  }

  @Override
  public String text(Job job, Style style) {
    String sql = sql(job);
    if (sql.chars().anyMatch(SqlReport::commandsTerminal)) {
      throw SqlException.unsupported(
          "printing a name that holds a control character, other than with --format json,");
    }
    return sql + ";\n";
  }

  /** The dialects escape these in strings, but not all of them can in a name. */
  private static boolean commandsTerminal(int character) {
    return Character.isISOControl(character) && character != '\n' && character != '\t';
  }

  @Override
  public void writeFields(Job job, JsonGenerator json) throws IOException {
    String sql = sql(job);
    Columns.write(json, Columns.ofResult(job.query()));
    json.writeStringField("sql", sql);
  }

  private String sql(Job job) {
    Query query = job.query();
    if (query.kind() != Query.Kind.QUERY && query.kind() != Query.Kind.WRITE) {
      throw SqlException.unsupported("writing an EXPLAIN statement as SQL");
    }
    return dialect.write(phase.planOf(query), job.context().deadline());
  }
}
