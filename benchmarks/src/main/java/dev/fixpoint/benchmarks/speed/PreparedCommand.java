package dev.fixpoint.benchmarks.speed;

import dev.fixpoint.sql.Planner;
import java.nio.file.Path;
import java.util.Locale;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the mean time to bind a prepared query, beside that to plan it from its text. */
@Command(
    name = "prepared",
    description = "Time binding beside planning, with JMH.",
    showDefaultValues = true)
public final class PreparedCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FOLDER", description = "schema.sql and queries/*.sql")
  Path folder = Path.of(".");

  @Option(names = "--warm-up", description = "Seconds before each measurement.")
  double warmUpSeconds = 60;

  @Option(names = "--measure", description = "Seconds for each measurement.")
  double measuredSeconds = 6;

  @Override
  public Integer call() throws Exception {
    Workload workload = Workload.read(folder);
    Planner planner = FixpointEngine.planner(workload.schema());
    int parameters = 0;
    for (String sql : workload.queries().values()) {
      parameters += PreparedBenchmark.Prepared.of(sql, planner).values().size();
    }
    Stopwatch stopwatch = new Stopwatch(1, warmUpSeconds, measuredSeconds);
    Contender subject = new Contender(new FixpointEngine(), folder, workload, new TreeSet<>());
    double planning = stopwatch.measure("whole", subject, 1).micros();
    double binding = stopwatch.measure("bind", subject, 1).micros();
    System.out.printf(
        Locale.ROOT,
        "%d queries, %d parameters: planning %.1f µs, binding %.1f µs, 1 to %.0f%n",
        subject.queryCount(),
        parameters,
        planning,
        binding,
        planning / binding);
    return 0;
  }
}
