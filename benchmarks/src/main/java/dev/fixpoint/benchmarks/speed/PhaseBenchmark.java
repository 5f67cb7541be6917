package dev.fixpoint.benchmarks.speed;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Each of Fixpoint's phases, on what the phase before it gave. Those inputs are used again and
 * again, so what a node works out lazily is paid for only in {@link WholeBenchmark}.
 */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class PhaseBenchmark {
  private Planner planner;
  private Session session;
  private List<String> texts;
  private List<LogicalPlan> parsed;
  private List<LogicalPlan> analyzed;

  @Setup
  public void prepare(Pass pass) {
    planner = FixpointEngine.planner(pass.schema);
    session = planner.newSession();
    texts = pass.queries;
    parsed = texts.stream().map(planner::parse).toList();
    analyzed = parsed.stream().map(plan -> planner.analyze(plan).plan()).toList();
  }

  /** Cutting the text into tokens, which no planner can do without. */
  @Benchmark
  public void lex(Blackhole sink) {
    for (String sql : texts) {
      session.split(new Source("query", sql)).forEach(sink::consume);
    }
  }

  /** Lexing included. */
  @Benchmark
  public void parse(Blackhole sink) {
    for (String sql : texts) {
      sink.consume(planner.parse(sql));
    }
  }

  @Benchmark
  public void analyze(Blackhole sink) {
    for (LogicalPlan plan : parsed) {
      sink.consume(planner.analyze(plan).plan());
    }
  }

  @Benchmark
  public void optimize(Blackhole sink) {
    for (LogicalPlan plan : analyzed) {
      sink.consume(planner.optimize(plan));
    }
  }
}
