package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The interpreter judges every rule, so another engine judges the interpreter. */
class DuckDbTest {
  @Test
  void analyzedAndOptimizedPlansGiveTheRowsThatDuckDbGives() {
    agreesWithDuckDb(1, 300);
  }

  static void agreesWithDuckDb(long seed, int queries) {
    Random random = new Random(seed);
    int withRows = 0;
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement duckDb = connection.createStatement()) {
      duckDb.execute("SET threads = 1; PRAGMA disable_optimizer");
      for (int i = 0; i < queries; i += SqlTables.QUERIES_PER_SCRIPT) {
        String script = SqlTables.script(random);
        duckDb.execute("BEGIN; " + script);
        Planner planner = OptimizerProperties.plannerOver(script);
        for (int j = 0; j < SqlTables.QUERIES_PER_SCRIPT; j++) {
          String sql = SqlQueries.portableQuery(random);
          withRows +=
              compare(duckDb, planner, sql, "With seed " + seed + ":\n" + script + sql) > 0 ? 1 : 0;
        }
        duckDb.execute("ROLLBACK");
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    assertThat(withRows).as("queries that gave rows").isGreaterThan(queries / 3);
  }

  private static int compare(Statement duckDb, Planner planner, String sql, String description) {
    try (ResultSet result = duckDb.executeQuery(sql)) {
      List<String> expected = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getObject(i));
        }
        expected.add(text(row));
      }
      LogicalPlan analyzed = planner.analyze(sql).plan();
      for (LogicalPlan plan : List.of(analyzed, planner.optimize(analyzed))) {
        assertThat(planner.run(plan).map(DuckDbTest::text).toJavaList())
            .as(
                () ->
                    description
                        + "\nas the "
                        + (plan == analyzed ? "analyzed" : "optimized")
                        + " plan")
            .containsExactlyInAnyOrderElementsOf(expected);
      }
      return expected.size();
    } catch (SQLException | SqlException e) {
      throw new AssertionError(description + "\n" + e.getMessage(), e);
    }
  }

  /**
   * The engines differ in the widths of numbers, and in the sign of a zero that stands for a group.
   */
  private static String text(List<Object> row) {
    return Array.ofAll(row)
        .map(
            value ->
                value instanceof Number number
                    ? number.doubleValue() + 0.0
                    : value instanceof String ? "'" + value + "'" : value)
        .mkString("(", ", ", ")");
  }
}
