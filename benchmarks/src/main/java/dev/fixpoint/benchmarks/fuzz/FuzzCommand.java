package dev.fixpoint.benchmarks.fuzz;

import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Starts Jazzer on {@link FuzzTarget}, with the seeds and a dictionary of SQL's words. */
@Command(
    name = "fuzz",
    description = "Fuzz the parser, the analyzer and the optimizer with Jazzer.",
    showDefaultValues = true)
public final class FuzzCommand implements Callable<Integer> {
  private static final Array<String> PHRASES =
      Array.of(
          "GROUP BY",
          "ORDER BY",
          "OVER ()",
          "IS NULL",
          "(SELECT a FROM u)",
          "(TABLE v)",
          "|>",
          "->",
          "=>",
          "::",
          "<=>",
          "||",
          "/*",
          "*/",
          ".*",
          "()",
          "''",
          "1.5",
          "1e9",
          "2147483647",
          "-1");

  @Option(names = "--seconds", description = "How long to fuzz.")
  int seconds = 600;

  @Option(names = "--folder", description = "Keeps the corpus between runs, and the findings.")
  Path folder = Path.of("target", "fuzz");

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    for (int i = 0; i < SeedScripts.SCRIPTS.size(); i++) {
      Files.writeString(corpus.resolve("seed-" + i), SeedScripts.SCRIPTS.get(i));
    }
    Path dictionary = Files.write(folder.resolve("dictionary"), words().map(w -> '"' + w + '"'));
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:-OmitStackTraceInFastThrow",
            "-Xmx512m",
            "-cp",
            System.getProperty("java.class.path"),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + FuzzTarget.class.getName(),
            "--instrumentation_includes=dev.fixpoint.**",
            // A query is meant to bring its own regular expressions.
            "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection",
            "--keep_going=50",
            "--reproducer_path=" + folder,
            "-artifact_prefix=" + folder + "/",
            "-dict=" + dictionary,
            "-max_len=600",
            "-timeout=30",
            "-max_total_time=" + seconds,
            "-print_final_stats=1",
            corpus.toString())
        .inheritIO()
        .start()
        .waitFor();
  }

  private static Array<String> words() {
    return Planner.keywords()
        .appendAll(PHRASES)
        .map(word -> " " + word + " ")
        .appendAll(SeedScripts.PLANNER.functions().names().map(name -> name + "("));
  }
}
