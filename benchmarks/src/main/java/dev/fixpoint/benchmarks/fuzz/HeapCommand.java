package dev.fixpoint.benchmarks.fuzz;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Gives one planner scripts that all differ, and watches what stays on the heap. */
@Command(
    name = "heap",
    description = "Check that the heap stays flat over many different queries.",
    showDefaultValues = true)
public final class HeapCommand implements Callable<Integer> {
  private static final int READINGS = 10;

  /** Over a million queries, a leak of one small object in ten would pass this. */
  private static final long MOST_GROWTH = 1 << 20;

  @Option(names = "--queries", description = "How many to plan.")
  int queries = 1_000_000;

  @Override
  public Integer call() {
    System.out.println("| Queries | Of them planned | Live heap, MB |");
    System.out.println("| --- | --- | --- |");
    Random random = new Random(1);
    int done = 0;
    int planned = 0;
    long first = 0;
    long live = 0;
    for (int reading = 1; reading <= READINGS; reading++) {
      for (; done < (long) queries * reading / READINGS; done++) {
        planned += FuzzTarget.check(script(done, random));
      }
      live = liveBytes();
      first = reading == 1 ? live : first;
      System.out.printf(Locale.ROOT, "| %,d | %,d | %.2f |%n", done, planned, live / 1e6);
    }
    return live - first <= MOST_GROWTH ? 0 : 1;
  }

  /**
   * A seed with new numbers, patterns and names. One in three also has two words from another seed,
   * so that the parser meets ever new sequences of tokens.
   */
  private static String script(int number, Random random) {
    List<String> words = wordsOfSeed(random);
    for (int i = 0; number % 3 == 0 && i < 2; i++) {
      List<String> others = wordsOfSeed(random);
      words.set(random.nextInt(words.size()), others.get(random.nextInt(others.size())));
    }
    return String.join(" ", words)
            .replaceAll("1(?![\\d.e])", Integer.toString(number))
            .replaceAll("\\b[wn]\\b", "$0" + number)
        + " -- "
        + number;
  }

  private static List<String> wordsOfSeed(Random random) {
    String seed = SeedScripts.SCRIPTS.get(random.nextInt(SeedScripts.SCRIPTS.size()));
    return new ArrayList<>(List.of(seed.split(" ", -1)));
  }

  private static long liveBytes() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
