package dev.fixpoint.testkit;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.golden.CaseRunner;
import dev.fixpoint.testkit.golden.Directive;
import dev.fixpoint.testkit.golden.GoldenCase;
import io.vavr.collection.Array;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A text file of queries with the plans, rows or diagnostics that they must give.
 *
 * <pre>
 * setup
 * CREATE TABLE t (a INT, b INT)
 *
 * optimize fires=PushDownPredicate
 * SELECT * FROM (SELECT * FROM t ORDER BY a) WHERE b > 1
 * ----
 * Sort [a#0 ASC]
 * └─ Filter (b#1 > 1)
 *    └─ Relation t [a#0, b#1]
 * </pre>
 *
 * <p>With the system property {@code fixpoint.rewrite=true}, {@link #verify} writes the
 * expectations instead of comparing them.
 */
public final class GoldenFile {
  private final Path path;
  private final Supplier<Planner.Builder> planners;

  private GoldenFile(Path path, Supplier<Planner.Builder> planners) {
    this.path = path;
    this.planners = planners;
  }

  public static GoldenFile at(Path path) {
    return new GoldenFile(path, Planner::builder);
  }

  /**
   * Runs the cases with an engine's rules, functions and catalogs. Each call gives a new builder.
   */
  public GoldenFile using(Supplier<Planner.Builder> builders) {
    return new GoldenFile(path, builders);
  }

  /** Runs every case, and throws an {@link AssertionError} that shows each one that fails. */
  public void verify() {
    run(Boolean.getBoolean("fixpoint.rewrite"));
  }

  void run(boolean rewrite) {
    try {
      List<String> lines = Files.readAllLines(path);
      List<String> failures = new ArrayList<>();
      List<String> actual = runCases(lines, rewrite, failures);
      if (rewrite && !actual.equals(lines)) {
        Files.writeString(path, String.join("\n", actual) + "\n");
      }
      if (!failures.isEmpty()) {
        throw new AssertionError(String.join("\n\n", failures));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The file's lines, with the expectations that its cases meet. */
  private List<String> runCases(List<String> lines, boolean rewrite, List<String> failures) {
    Array<GoldenCase> cases = GoldenCase.parse(path.toString(), lines);
    if (cases.forAll(goldenCase -> goldenCase.header().directive() == Directive.SETUP)) {
      failures.add(path + " has no cases");
    }
    List<String> rewritten = new ArrayList<>();
    Array<String> setups = Array.empty();
    int copied = 0;
    for (GoldenCase next : cases) {
      String place = path + ":" + (next.start() + 1) + ":\n" + next.sql() + "\n";
      try {
        Array<String> actual = CaseRunner.run(planners, setups, next);
        if (next.header().directive() == Directive.SETUP) {
          setups = setups.append(next.sql());
        } else if (!actual.equals(next.expected())) {
          rewritten.addAll(lines.subList(copied, next.sqlEnd()));
          actual.prepend(GoldenCase.SEPARATOR).forEach(rewritten::add);
          copied = next.end();
          if (!rewrite) {
            failures.add(place + difference(next.expected(), actual));
          }
        }
      } catch (SqlException | IllegalArgumentException | AssertionError e) {
        failures.add(place + e.getMessage());
      }
    }
    rewritten.addAll(lines.subList(copied, lines.size()));
    return rewritten;
  }

  private static String difference(Array<String> expected, Array<String> actual) {
    return "expected (-Dfixpoint.rewrite=true rewrites it):\n%s\nbut was:\n%s"
        .formatted(expected.mkString("\n"), actual.mkString("\n"));
  }
}
