package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Session;
import dev.fixpoint.testkit.GoldenTest;
import dev.fixpoint.testkit.golden.Directive;
import dev.fixpoint.testkit.golden.GoldenCase;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Takes every query of every golden file through the whole optimizer, with and without the strict
 * setting, whichever rules its own case switches on.
 */
class OwnQueriesTest {
  private static final Path ROOT = Path.of("src/test/resources/golden");
  private static final Set<Directive> OF_VALID_QUERIES =
      Set.of(Directive.ANALYZE, Directive.OPTIMIZE, Directive.ROWS);

  @TestFactory
  Stream<DynamicTest> everyPlanIsFinishedAndKeepsItsRows() throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(ROOT)) {
      files = all.filter(Files::isRegularFile).sorted().toList();
    }
    assertThat(files).isNotEmpty();
    return files.stream()
        .map(file -> dynamicTest(ROOT.relativize(file).toString(), () -> checkFile(file)));
  }

  private static void checkFile(Path file) throws IOException {
    List<String> setups = new ArrayList<>();
    for (GoldenCase next : GoldenCase.parse(file.toString(), Files.readAllLines(file))) {
      if (next.header().directive() == Directive.SETUP) {
        setups.add(next.sql());
      } else if (OF_VALID_QUERIES.contains(next.header().directive())) {
        Session session = GoldenTest.plannerFor(file).build().newSession();
        setups.forEach(session::execute);
        try {
          checkCase(next, session);
        } catch (AssertionError | SqlException e) {
          throw new AssertionError(
              file + ":" + (next.start() + 1) + ":\n" + next.sql() + "\n" + e.getMessage(), e);
        }
      }
    }
  }

  private static void checkCase(GoldenCase goldenCase, Session session) {
    LogicalPlan analyzed =
        session.planner().analyze(goldenCase.sql().replaceFirst("^EXPLAIN ", "")).plan();
    Array<String> options = goldenCase.header().options();
    for (boolean strict : List.of(false, true)) {
      LogicalPlan optimized = FinishedPlans.optimizeAndCheck(analyzed, strict);
      if (goldenCase.header().directive() == Directive.ROWS
          && (strict || !options.contains("strict"))) {
        boolean ordered = options.contains("ordered");
        assertThat(rowsOf(optimized, ordered))
            .as("the rows, with strict=%s, of%n%s", strict, optimized)
            .isEqualTo(rowsOf(analyzed, ordered));
      }
    }
  }

  private static Array<String> rowsOf(LogicalPlan plan, boolean ordered) {
    Array<String> rows =
        Interpreter.create()
            .run(plan)
            .map(
                row ->
                    plan.output()
                        .zipWithIndex((column, i) -> new Literal(row.get(i), column.type()))
                        .mkString(" | "));
    return ordered ? rows : rows.sorted();
  }
}
