package dev.fixpoint.cli;

import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.report.SqlReport;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.interop.sql.SqlDialect;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "sql", description = "Print each query's optimized plan as SQL for an engine.")
final class SqlCommand extends ReportCommand {
  enum Engine {
    SPARK,
    DUCKDB,
    POSTGRES
  }

  @Option(
      names = "--dialect",
      required = true,
      paramLabel = "DIALECT",
      description = "spark, duckdb or postgres.")
  private Engine engine = Engine.SPARK;

  @Option(names = "--no-optimize", description = "Write the analyzed plan.")
  private boolean skipsOptimizer;

  @Option(
      names = "--writes",
      description = "Also print INSERT, UPDATE, DELETE, MERGE and CREATE … AS.")
  private boolean showsWrites;

  @Option(
      names = "--engine-order",
      description = "Sort strings and NULLs as the database does, so that all its indexes serve.")
  private boolean hasEngineOrder;

  @Override
  Report report() {
    SqlDialect dialect =
        switch (engine) {
          case SPARK -> SqlDialect.spark();
          case DUCKDB -> SqlDialect.duckdb();
          case POSTGRES -> SqlDialect.postgres();
        };
    dialect = isStrict() ? dialect.strict() : dialect;
    dialect = hasEngineOrder ? dialect.withEngineOrder() : dialect;
    return new SqlReport(
        dialect, skipsOptimizer ? PlanPhase.ANALYZED : PlanPhase.OPTIMIZED, showsWrites);
  }
}
