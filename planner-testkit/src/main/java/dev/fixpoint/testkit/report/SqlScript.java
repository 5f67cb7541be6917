package dev.fixpoint.testkit.report;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.run.Outcome;
import dev.fixpoint.compare.run.RowText;
import dev.fixpoint.compare.run.Runs;
import dev.fixpoint.compare.witness.PlanWriter;
import dev.fixpoint.compare.witness.SqlText;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.ServiceLoader;

/** Writes a rewrite as a script that any engine's own tests can run: tables, rows, both queries. */
final class SqlScript {
  private SqlScript() {}

  static String of(LogicalPlan before, LogicalPlan after) {
    Array<Table> tables = PlanTables.of(before);
    return tables
            .map(SqlText::create)
            .appendAll(tables.flatMap(SqlText::insert))
            .map(line -> line + ";\n")
            .mkString()
        + query("Before", before)
        + query("After", after);
  }

  private static String query(String title, LogicalPlan plan) {
    return comment(result(title, plan)) + sql(plan);
  }

  private static String result(String title, LogicalPlan plan) {
    Outcome outcome = Runs.lazily(plan, () -> 0);
    if (outcome instanceof Outcome.Rows rows) {
      return RowText.section(title, plan.output(), rows.result().rows());
    }
    return title
        + (outcome instanceof Outcome.Failed failed
            ? " fails: " + failed.error().getMessage()
            : ":");
  }

  private static String sql(LogicalPlan plan) {
    try {
      return ServiceLoader.load(PlanWriter.class)
          .findFirst()
          .map(writer -> writer.sparkSql(plan) + ";\n")
          .orElse(
              comment(
                  "With planner-interop among the test's dependencies, the query stands here."));
    } catch (SqlException e) {
      return comment("This plan has no SQL: " + e.getMessage());
    }
  }

  private static String comment(String text) {
    return Array.ofAll(text.lines()).map(line -> "-- " + line + "\n").mkString();
  }
}
