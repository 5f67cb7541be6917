package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A write's SQL leaves the engine's table as the write leaves a session's, or both fail. */
final class WritesOnEnginesTest {
  private static final String TABLES =
      """
      CREATE TABLE t (k INT NOT NULL, a SMALLINT, c VARCHAR(3), m DECIMAL(5,1));
      CREATE TABLE s (k INT, a BIGINT, x STRING);
      INSERT INTO t VALUES (1, 1, 'a', 1.5), (2, 2, 'b', NULL), (2, 2, 'b', NULL), (5, NULL, NULL, 0);
      INSERT INTO s VALUES (1, 10, 'ab   '), (3, 30, 'c'), (5, 50, 'long'), (5, 51, NULL), (NULL, 99999, 'n')""";

  private static final List<String> WRITES =
      List.of(
          "INSERT INTO t (m, k, c) SELECT a / 7, k, x FROM s WHERE k < 4",
          "INSERT INTO t BY NAME SELECT 2.9 AS k, 1e2 AS c WHERE false",
          "INSERT INTO t (k, a) VALUES (2.9, -2.5)",
          "INSERT INTO t (k) SELECT k FROM s",
          "INSERT INTO t (k, a) SELECT 1, a FROM s",
          "INSERT INTO t (k, c) SELECT 1, x FROM s",
          "INSERT OVERWRITE t SELECT k + 1, a, c, m FROM t WHERE k > 1",
          "INSERT OVERWRITE t (k) SELECT k FROM s",
          "INSERT INTO t REPLACE WHERE k = 2 SELECT 9, max(a), 'z', 0 FROM t",
          "UPDATE t SET a = k, k = a + 1, m = (SELECT max(a) / 3 FROM s WHERE s.k = t.k) WHERE a IS NOT NULL",
          "UPDATE t SET k = a",
          "WITH c AS (SELECT k FROM s) DELETE FROM t WHERE k IN (TABLE c) AND k - 2 NOT IN (SELECT k FROM c WHERE k > 0)",
          "MERGE INTO t USING s ON t.k = s.k WHEN MATCHED THEN DELETE",
          "MERGE INTO t USING s ON t.k = s.k WHEN MATCHED THEN UPDATE SET a = s.a",
          "MERGE INTO t USING s ON t.k = s.k AND s.a < 51 WHEN MATCHED AND t.k = 1 THEN UPDATE SET c = x WHEN MATCHED THEN DELETE WHEN NOT MATCHED AND s.k > 0 THEN INSERT (k, a) VALUES (s.k, s.a)",
          "MERGE INTO t USING (SELECT k, max(a) AS a FROM s GROUP BY k) u ON t.k = u.k WHEN MATCHED THEN UPDATE SET a = u.a WHEN NOT MATCHED BY SOURCE THEN UPDATE SET m = 7",
          "MERGE INTO t USING s ON t.k > s.k + 1 WHEN NOT MATCHED AND s.k > 0 THEN INSERT (k) VALUES (s.k) WHEN NOT MATCHED BY SOURCE AND a = 2 THEN DELETE",
          "MERGE INTO t USING s ON t.k = s.k WHEN MATCHED THEN UPDATE SET a = 0 WHEN NOT MATCHED BY SOURCE THEN DELETE");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE n AS SELECT k, upper(c) AS u FROM t",
        "CREATE OR REPLACE TEMPORARY VIEW n (k, u) AS SELECT k + 1, c FROM t"
      })
  void createsOnDuckDb(String write) throws SQLException {
    try (JdbcEngine engine = JdbcEngine.duckDb()) {
      check(engine, write, "n");
    }
  }

  @Test
  void onDuckDb() throws SQLException {
    try (JdbcEngine engine = JdbcEngine.duckDb()) {
      WRITES.forEach(write -> check(engine, write, "t"));
    }
  }

  @Test
  @Tag("engines")
  void onPostgres() throws SQLException {
    try (JdbcEngine engine = JdbcEngine.postgres()) {
      WRITES.forEach(write -> check(engine, write, "t"));
      check(engine, "CREATE TABLE IF NOT EXISTS n AS SELECT k, c FROM t", "n");
    }
  }

  private static void check(JdbcEngine engine, String write, String target) {
    Session session = Planner.builder().build().newSession();
    session.execute(TABLES);
    engine.execute(
        "DROP TABLE IF EXISTS t; DROP TABLE IF EXISTS s; " + TABLES.replace("STRING", "TEXT"));
    String sql =
        engine.dialect().write(session.planner().optimize(session.planner().analyze(write).plan()));
    Throwable here = catchThrowable(() -> session.execute(write));
    Throwable there = catchThrowable(() -> engine.execute(sql));

    assertThat(there == null)
        .as("%s%nhere: %s%nthere: %s", sql, here, there)
        .isEqualTo(here == null);
    LogicalPlan rows = session.planner().analyze("TABLE " + target).plan();
    TextRows text = TextRows.of(rows);
    assertThat(
            text.sameInAnyOrder(
                engine.run("SELECT * FROM " + target, rows.output().map(Column::type)).rows(),
                session.planner().run(rows).map(text::text).asJava()))
        .as(sql)
        .isTrue();
  }
}
