package dev.fixpoint.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.cli.script.ScriptStatement;
import dev.fixpoint.compare.QueryComparer;
import dev.fixpoint.compare.QueryVerdict;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Style;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Query;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Takes the queries two by two, and gives the verdict with the second of each pair. */
public final class CompareReport implements Report {
  private static final Pattern START_OF_QUERY =
      Pattern.compile("(?i)\\(|(SELECT|WITH|VALUES|FROM|TABLE)\\b");

  private final Supplier<Duration> timeLimit;
  private Array<QueryVerdict> verdicts = Array.empty();
  private Option<LogicalPlan> first = Option.none();
  private boolean isPairOpen;
  private Option<Span> lastQuery = Option.none();

  public CompareReport(Supplier<Duration> timeLimit) {
    this.timeLimit = timeLimit;
  }

  public Array<QueryVerdict> verdicts() {
    return verdicts;
  }

  /** Whether there was a pair, and no query is left over. */
  public boolean hasWholePairs() {
    return !isPairOpen && !verdicts.isEmpty();
  }

  /** A query that fails keeps its place, so that the later pairs stay as they were meant. */
  @Override
  public void failed(ScriptStatement statement) {
    boolean isQuery =
        statement
            .kind()
            .map("query"::equals)
            .getOrElse(() -> START_OF_QUERY.matcher(statement.span().text()).lookingAt());
    if (isQuery && !lastQuery.contains(statement.span())) {
      first = Option.none();
      isPairOpen = !isPairOpen;
    }
  }

  @Override
  public String text(Job job, Style style) {
    return verdictOn(job).map(QueryVerdict::toString).getOrElse("");
  }

  @Override
  public void writeFields(Job job, JsonGenerator json) throws IOException {
    for (QueryVerdict verdict : verdictOn(job)) {
      if (verdict instanceof QueryVerdict.Equivalent equivalent) {
        json.writeStringField("verdict", "equivalent");
        json.writeStringField("proof", equivalent.proof());
      } else if (verdict instanceof QueryVerdict.Different different) {
        json.writeStringField("verdict", "different");
        JsonOutput.writeStrings(json, "witness", different.witness());
        json.writeBooleanField("only_in_order", different.onlyInOrder());
        JsonOutput.writeObjects(
            json,
            "results",
            Array.of(different.first(), different.second()),
            result -> {
              Columns.write(json, result.columns());
              RowsReport.write(
                  json,
                  result
                      .rows()
                      .map(
                          row -> RowsReport.asText(row, result.columns(), job.query().settings())));
            });
      } else if (verdict instanceof QueryVerdict.Undecided undecided) {
        json.writeStringField("verdict", "undecided");
        JsonOutput.writeStrings(json, "tried", undecided.attempts());
      }
    }
  }

  /** None for the first query of a pair. */
  private Option<QueryVerdict> verdictOn(Job job) {
    if (job.query().kind() != Query.Kind.QUERY) {
      throw new SqlException("UNSUPPORTED_FEATURE", "compare takes queries, not EXPLAIN");
    }
    lastQuery = Option.some(job.statement().span());
    isPairOpen = !isPairOpen;
    LogicalPlan plan = job.query().analyzed();
    if (isPairOpen) {
      first = Option.some(plan);
      return Option.none();
    }
    QueryVerdict verdict =
        first
            .map(
                other ->
                    QueryComparer.of(job.planner())
                        .withTimeLimit(timeLimit.get())
                        .compare(other, plan))
            .getOrElse(() -> new QueryVerdict.Undecided(Array.of("The first query failed")));
    job.context().deadline().check();
    verdicts = verdicts.append(verdict);
    return Option.some(verdict);
  }
}
