package dev.fixpoint.benchmarks.scale;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Plans each shape at its large size and at a tenth of it, and compares the costs. */
@Command(name = "scale", description = "Check that the cost of generated SQL grows with its size.")
public final class ScaleCommand implements Callable<Integer> {
  private static final int FACTOR = 10;

  /** Linear growth gives about 10, and quadratic growth 100. A large plan misses the caches. */
  private static final int MOST_GROWTH = 25;

  private static final int NEGLIGIBLE_MILLIS = 100;
  private static final int REPEATS = 3;
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @Parameters(arity = "0..1", paramLabel = "REGEX", description = "Only shapes of such a name.")
  Pattern names = Pattern.compile(".*");

  @Option(names = "--print", paramLabel = "SIZE", description = "Print the scripts instead.")
  @Nullable Integer printedSize;

  @Override
  public Integer call() throws IOException {
    List<ScalingScript> shapes =
        ScalingScript.all().stream()
            .filter(shape -> names.matcher(shape.name()).matches())
            .toList();
    if (shapes.isEmpty()) {
      System.err.println("no shape's name matches " + names);
      return 2;
    }
    if (printedSize != null) {
      for (ScalingScript shape : shapes) {
        System.out.println(shape.script(printedSize) + ";");
      }
      return 0;
    }
    System.out.println("| Shape | Size | Plan, ms | Print, ms | Allocated, MB | Growth |");
    System.out.println("| --- | --- | --- | --- | --- | --- |");
    List<String> failed = new ArrayList<>();
    for (ScalingScript shape : shapes) {
      if (!holds(shape)) {
        failed.add(shape.name());
      }
    }
    System.out.printf("%n%d of %d shapes hold%n", shapes.size() - failed.size(), shapes.size());
    failed.forEach(name -> System.out.println("fails: " + name));
    return failed.isEmpty() ? 0 : 1;
  }

  private static boolean holds(ScalingScript shape) {
    System.out.printf("| %s | %d | ", shape.name(), shape.largeSize());
    try {
      // The sizes take turns, so that both meet the same compiled code and the same load.
      List<Cost> atLarge = new ArrayList<>();
      List<Cost> atSmall = new ArrayList<>();
      for (int i = 0; i < REPEATS; i++) {
        atLarge.add(Cost.of(shape, shape.largeSize(), Deadline.after(PATIENCE)));
        atSmall.add(Cost.of(shape, shape.largeSize() / FACTOR, Deadline.after(PATIENCE)));
      }
      Cost large = least(atLarge);
      double growth = large.millis() / least(atSmall).millis();
      System.out.printf(
          Locale.ROOT,
          "%.0f | %.0f | %.0f | %.0f |%n",
          large.planMillis(),
          large.printMillis(),
          large.megabytes(),
          growth);
      return growth <= MOST_GROWTH * (shape.isQuadratic() ? FACTOR : 1)
          || large.millis() <= NEGLIGIBLE_MILLIS;
    } catch (SqlException e) {
      System.out.println(e.errorClass() + " | | | |");
      return false;
    }
  }

  private static Cost least(List<Cost> costs) {
    return Collections.min(costs, Comparator.comparingDouble(Cost::millis));
  }
}
