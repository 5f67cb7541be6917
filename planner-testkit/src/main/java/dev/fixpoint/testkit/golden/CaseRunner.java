package dev.fixpoint.testkit.golden;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.diagnostic.DiagnosticRenderer;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import dev.fixpoint.sql.Statement;
import io.vavr.collection.Array;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Runs one case in a session of its own, and checks the plan invariants after every rule. */
public final class CaseRunner {
  private final Header header;
  private final Session session;
  private final Set<String> fired = new LinkedHashSet<>();

  private CaseRunner(Supplier<Planner.Builder> planners, Header header) {
    this.header = header;
    this.session = configure(planners.get(), header).newSession();
  }

  /**
   * The lines that the case's expectation should have.
   *
   * @throws AssertionError if the case is wrong whatever it expects
   */
  public static Array<String> run(
      Supplier<Planner.Builder> planners, Array<String> setups, GoldenCase goldenCase) {
    CaseRunner runner = new CaseRunner(planners, goldenCase.header());
    setups.forEach(runner.session::execute);
    String output = runner.output(goldenCase.sql());
    runner.checkFirings();
    return Array.ofAll(output.lines().filter(line -> !line.isBlank()).map(String::stripTrailing));
  }

  private static Planner configure(Planner.Builder builder, Header header) {
    Array<String> all = builder.build().ruleNames();
    Array<String> unknown =
        header.only().appendAll(header.skips().removeAll(Analyzer.ruleNames())).removeAll(all);
    if (!unknown.isEmpty()) {
      throw new AssertionError("the optimizer has no rule " + unknown.mkString(", "));
    }
    Array<String> off =
        header
            .without()
            .appendAll(header.only().isEmpty() ? Array.empty() : all.removeAll(header.only()));
    if (header.skips().exists(off::contains)) {
      throw new AssertionError("a rule that is switched off skips nothing");
    }
    off.distinct().forEach(builder::withoutRule);
    if (header.isGuarded()) {
      builder.accessControl(access -> true);
    }
    return (header.isStrict() ? builder.strict(true) : builder).build();
  }

  private String output(String sql) {
    return switch (header.directive()) {
      case SETUP -> {
        session.execute(sql);
        yield "";
      }
      case PARSE -> session.planner().parse(sql).explain();
      case ANALYZE -> query(sql).analyzed().explain();
      case OPTIMIZE -> query(sql).optimized().explain();
      case ROWS -> rows(query(sql));
      case ERROR -> diagnostics(sql);
    };
  }

  private Query query(String sql) {
    Array<Query> all = execute(sql);
    // The case is about a write only if it has no query.
    Array<Query> queries =
        all.filter(each -> each.kind() != Query.Kind.WRITE).orElse(all.takeRight(1));
    if (queries.size() != 1) {
      throw new AssertionError("a case has one query, not " + queries.size());
    }
    return queries.head();
  }

  private Array<Query> execute(String sql) {
    RuleListener listener =
        change -> {
          PlanInvariants.check(change);
          fired.add(change.rule());
        };
    QueryContext context = QueryContext.DEFAULT.withListener(listener);
    Array<Query> queries = Array.empty();
    for (Statement statement : session.split(new Source("query", sql))) {
      queries = queries.appendAll(session.submit(statement, context));
    }
    return queries;
  }

  private String rows(Query query) {
    String optimized = rows(query.optimized());
    String analyzed = rows(query.analyzed());
    if (!optimized.equals(analyzed)) {
      throw new AssertionError(
          "the analyzed plan gives\n%s\nbut the optimized plan gives\n%s\n%s"
              .formatted(analyzed, optimized, query.optimized().explain()));
    }
    return optimized;
  }

  private String rows(LogicalPlan plan) {
    Array<String> lines =
        session
            .planner()
            .run(plan)
            .map(
                row ->
                    plan.output()
                        .zipWithIndex((column, i) -> new Literal(row.get(i), column.type()))
                        .mkString(" | "));
    return lines.isEmpty()
        ? "(no rows)"
        : (header.isOrdered() ? lines : lines.sorted()).mkString("\n");
  }

  private String diagnostics(String sql) {
    try {
      execute(sql).filter(each -> each.kind() != Query.Kind.WRITE).forEach(Query::rows);
    } catch (SqlException e) {
      if (e.errorClass().equals("INTERNAL_ERROR")) {
        throw e;
      }
      return e.diagnostics().map(DiagnosticRenderer.PLAIN::render).mkString();
    }
    throw new AssertionError("the statement does not fail");
  }

  private void checkFirings() {
    Array<String> idle = header.fires().reject(fired::contains);
    if (!idle.isEmpty()) {
      throw new AssertionError(idle.mkString(", ") + " did not fire; these did: " + fired);
    }
    Array<String> eager = header.skips().filter(fired::contains);
    if (!eager.isEmpty()) {
      throw new AssertionError(eager.mkString(", ") + " must not fire, but did");
    }
  }
}
