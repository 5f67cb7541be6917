package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.sql.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The outside suites, where {@code -Dfixpoint.shared} names their folder. {@code
 * -Dfixpoint.analyzed=true} writes the analyzed plans.
 */
final class SuitesTest {
  @Test
  @Tag("engines")
  void onDuckDb() throws Exception {
    runAll(JdbcEngine.duckDb());
  }

  @Test
  @Tag("engines")
  void onPostgres() throws Exception {
    runAll(JdbcEngine.postgres());
  }

  private static void runAll(Engine engine) throws IOException {
    SuiteRun run =
        new SuiteRun(
            engine, Boolean.getBoolean("fixpoint.analyzed") ? Query::analyzed : Query::optimized);
    try {
      for (String suites : List.of("basics", "traps", "random", "relational", "expressions")) {
        for (Path suite : Resources.shared("conformance/" + suites)) {
          run.run(suite);
        }
      }
    } finally {
      engine.close();
    }
    System.out.println("The suites on " + engine.dialect() + ": " + run);

    assertThat(run.wrong).isEmpty();
    assertThat(run.passed).isGreaterThan(5 * (run.refused + run.rejected));
  }
}
