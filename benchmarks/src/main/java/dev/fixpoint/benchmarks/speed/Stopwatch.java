package dev.fixpoint.benchmarks.speed;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one benchmark under JMH. */
record Stopwatch(int forks, double warmUpSeconds, double measuredSeconds) {
  private static final int ITERATIONS = 3;

  /**
   * The means for one query, as one thread sees them.
   *
   * @param spread the standard deviation of the iterations' times, as a share of their mean
   */
  record Figures(double micros, double spread, double bytes) {}

  Stopwatch times(double factor) {
    return new Stopwatch(forks, factor * warmUpSeconds, factor * measuredSeconds);
  }

  Figures measure(String benchmark, Contender subject, int threads) throws RunnerException {
    System.err.printf(
        "%s, %s: %s on %d thread(s)%n",
        subject.workload().name(), subject.engine().name(), benchmark, threads);
    RunResult run =
        new Runner(
                new OptionsBuilder()
                    .include("Benchmark\\." + benchmark + "$")
                    .param("folder", subject.folder().toString())
                    .param(
                        "skipped", Pass.SEPARATOR + String.join(Pass.SEPARATOR, subject.skipped()))
                    .param("engine", subject.engine().name())
                    .threads(threads)
                    .forks(forks)
                    .mode(Mode.AverageTime)
                    .timeUnit(TimeUnit.MICROSECONDS)
                    .warmupIterations(1)
                    .warmupTime(seconds(warmUpSeconds))
                    .measurementIterations(ITERATIONS)
                    .measurementTime(seconds(measuredSeconds / ITERATIONS))
                    .addProfiler(GCProfiler.class)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    Result<?> time = run.getPrimaryResult();
    Result<?> allocation = requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm"));
    return new Figures(
        time.getScore() / subject.queryCount(),
        time.getStatistics().getStandardDeviation() / time.getScore(),
        allocation.getScore() / subject.queryCount());
  }

  private static TimeValue seconds(double seconds) {
    return TimeValue.milliseconds(Math.round(1000 * seconds));
  }
}
