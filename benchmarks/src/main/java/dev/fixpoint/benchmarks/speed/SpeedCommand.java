package dev.fixpoint.benchmarks.speed;

import dev.fixpoint.benchmarks.speed.Stopwatch.Figures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints, as Markdown, the time and the allocation for a query: by phase, and beside each peer. */
@Command(
    name = "speed",
    description = "Time each phase and the whole with JMH, beside the peers if they are built.",
    showDefaultValues = true)
public final class SpeedCommand implements Callable<Integer> {
  private static final List<String> PHASES = List.of("lex", "parse", "analyze", "optimize");
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** A peer runs more code, and its pass takes longer, so it gets more time to warm up. */
  private static final int PEER_TIME_FACTOR = 3;

  @Parameters(paramLabel = "FOLDER", description = "schema.sql and queries/*.sql; by default TPC-H")
  List<Path> folders = new ArrayList<>();

  @Option(names = "--warm-up", description = "Seconds before each measurement.")
  double warmUpSeconds = 60;

  @Option(names = "--measure", description = "Seconds for each measurement.")
  double measuredSeconds = 6;

  @Option(
      names = "--forks",
      description = "Fresh JVMs for each measurement; with 0 all share this one, and its warm-up.")
  int forks = 1;

  private final List<String> phaseRows = new ArrayList<>();
  private final List<String> peerRows = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    Stopwatch stopwatch = new Stopwatch(forks, warmUpSeconds, measuredSeconds);
    if (folders.isEmpty()) {
      folders.add(TpchFolder.writeInto(Files.createTempDirectory("fixpoint-workload")));
    }
    List<Contender> subjects = new ArrayList<>();
    for (Path folder : folders) {
      Contender all =
          new Contender(new FixpointEngine(), folder, Workload.read(folder), new TreeSet<>());
      Contender ours = all.withoutFailures();
      if (ours.queryCount() == 0) {
        System.err.println(folder + " has no query that can be planned");
        return 1;
      }
      subjects.add(ours);
    }
    if (forks == 0) {
      for (Contender ours : subjects) {
        stopwatch.measure("whole", ours, 1);
      }
    }
    for (Contender ours : subjects) {
      Figures whole = measurePhases(stopwatch, ours);
      for (Engine peer : Engine.peers()) {
        measurePeer(stopwatch, ours.with(peer).withoutFailures(), ours, whole);
      }
    }
    printTable(
        phaseRows,
        "Workload",
        "Queries",
        "Lex",
        "Parse",
        "Analyze",
        "Optimize",
        "Whole",
        "Queries a second on 1 / " + CORES + " threads");
    printTable(
        peerRows, "Workload", "Peer", "Cannot plan", "Peer's whole", "Fixpoint's whole", "Ratio");
    return 0;
  }

  private Figures measurePhases(Stopwatch stopwatch, Contender ours) throws RunnerException {
    Figures whole = stopwatch.measure("whole", ours, 1);
    List<String> cells = new ArrayList<>();
    cells.add(ours.workload().name());
    cells.add(ours.queryCount() + " of " + ours.workload().queries().size());
    for (String phase : PHASES) {
      cells.add(cell(stopwatch.measure(phase, ours, 1)));
    }
    cells.add(cell(whole));
    Figures shared = stopwatch.measure("whole", ours, CORES);
    cells.add(format("%,.0f / %,.0f", 1e6 / whole.micros(), CORES * 1e6 / shared.micros()));
    phaseRows.add(row(cells));
    return whole;
  }

  /** Both sides of a ratio are measured on the same queries: those that both can plan. */
  private void measurePeer(Stopwatch stopwatch, Contender peer, Contender ours, Figures oursOnAll)
      throws RunnerException {
    int failures = ours.queryCount() - peer.queryCount();
    List<String> cells = new ArrayList<>();
    cells.add(ours.workload().name());
    cells.add(peer.engine().name());
    cells.add(failures + " of " + ours.queryCount());
    if (peer.queryCount() > 0) {
      Figures there = stopwatch.times(PEER_TIME_FACTOR).measure("whole", peer, 1);
      Figures here =
          failures == 0 ? oursOnAll : stopwatch.measure("whole", peer.with(ours.engine()), 1);
      cells.addAll(
          List.of(cell(there), cell(here), format("%.1f", there.micros() / here.micros())));
    }
    peerRows.add(row(cells));
  }

  private static void printTable(List<String> rows, String... headings) {
    if (!rows.isEmpty()) {
      System.out.println(row(List.of(headings)));
      System.out.println("| --- ".repeat(headings.length) + "|");
      rows.forEach(System.out::println);
      System.out.println();
    }
  }

  private static String cell(Figures figures) {
    return format(
        "%,.1f µs ±%.0f%%, %,.0f kB",
        figures.micros(), 100 * figures.spread(), figures.bytes() / 1000);
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |";
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
