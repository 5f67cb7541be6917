package dev.fixpoint.benchmarks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.DiagnosticRenderer;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import dev.fixpoint.sql.Statement;
import io.vavr.collection.Array;
import java.time.Duration;

/** Any input must give a sound plan, or faults that each have a class and a position. */
public final class FuzzTarget {
  /** INSERT runs its query, which may rightly take any time. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private FuzzTarget() {}

  /** What Jazzer calls. Whatever it throws is a finding. */
  public static void fuzzerTestOneInput(byte[] input) {
    check(new String(input, UTF_8));
  }

  /** Returns the number of queries that were planned. */
  static int check(String script) {
    Session session = SeedScripts.PLANNER.newSession();
    int planned = 0;
    for (Statement statement : session.split(new Source("input", script))) {
      try {
        QueryContext context = QueryContext.DEFAULT.withDeadline(Deadline.after(PATIENCE));
        for (Query query : session.execute(statement, context)) {
          plan(query);
          planned++;
        }
      } catch (SqlException e) {
        e.diagnostics().forEach(fault -> requireClassified(fault, e));
      }
    }
    return planned;
  }

  private static void plan(Query query) {
    query.parsed().explain();
    requireSound(query.analyzed());
    query.analysis().lineage();
    requireSound(query.optimized());
  }

  private static void requireSound(LogicalPlan plan) {
    Array<String> violations = PlanInvariants.violations(plan);
    String text = plan.explain();
    if (!violations.isEmpty()) {
      throw new AssertionError(violations.mkString("", "\n", "\n" + text));
    }
  }

  private static void requireClassified(Diagnostic fault, SqlException failure) {
    String text = DiagnosticRenderer.PLAIN.render(fault);
    boolean isOurs = fault.errorClass().matches("INTERNAL_ERROR|FAILED_EXECUTE_UDF");
    if (isOurs || !(fault.span().isKnown() || fault.errorClass().equals("CANCELLED"))) {
      throw new AssertionError(text, failure);
    }
  }
}
