package dev.fixpoint.benchmarks.speed;

import java.nio.file.Path;
import java.util.Locale;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the mean time to plan a query with statistics, beside that without. */
@Command(
    name = "cost",
    description = "Time planning with statistics beside planning without, with JMH.",
    showDefaultValues = true)
public final class CostCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FOLDER", description = "schema.sql and queries/*.sql")
  Path folder = Path.of(".");

  @Option(
      names = "--statistics",
      paramLabel = "FILE",
      description = "Without it, they are made up.")
  String file = "";

  @Option(names = "--warm-up", description = "Seconds before each measurement.")
  double warmUpSeconds = 60;

  @Option(names = "--measure", description = "Seconds for each measurement.")
  double measuredSeconds = 6;

  @Override
  public Integer call() throws Exception {
    Stopwatch stopwatch = new Stopwatch(1, warmUpSeconds, measuredSeconds);
    Contender plain =
        new Contender(new FixpointEngine(), folder, Workload.read(folder), new TreeSet<>());
    double without = stopwatch.measure("whole", plain, 1).micros();
    double with = stopwatch.measure("whole", plain.with(new CostEngine(file)), 1).micros();
    System.out.printf(
        Locale.ROOT,
        "%d queries: %.1f µs without statistics, %.1f µs with them, %.2f times as long%n",
        plain.queryCount(),
        without,
        with,
        with / without);
    return 0;
  }
}
