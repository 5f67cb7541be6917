package dev.fixpoint.benchmarks.speed;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** From SQL text to optimized plan. All threads share one planner. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class WholeBenchmark {
  @Param(FixpointEngine.NAME)
  public String engine;

  private Engine.Instance instance;

  @Setup
  public void open(Pass pass) throws Exception {
    Engine chosen =
        engine.startsWith(CostEngine.PREFIX)
            ? new CostEngine(engine.substring(CostEngine.PREFIX.length()))
            : Engine.peers().stream()
                .filter(peer -> peer.name().equals(engine))
                .findFirst()
                .orElseGet(FixpointEngine::new);
    instance = chosen.open(pass.schema);
  }

  @TearDown
  public void close() throws Exception {
    instance.close();
  }

  @Benchmark
  public void whole(Pass pass, Blackhole sink) throws Exception {
    for (String sql : pass.queries) {
      sink.consume(instance.plan(sql));
    }
  }
}
