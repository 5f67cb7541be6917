package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark's SQL for a write is run in a second session, which must end with the same tables. */
class WriteTextTest {
  private static final String TABLES =
      """
      CREATE TABLE t (a INT NOT NULL, b CHAR(2) DEFAULT 'x', s STRUCT<x: INT, y: STRING>, p STRING, q INT)
        USING parquet PARTITIONED BY (p, q);
      CREATE TABLE u (a BIGINT, b STRING, `order` INT) USING parquet;
      CREATE TEMP VIEW made AS SELECT 1;
      INSERT INTO t VALUES (1, 'a', (1, 'y'), 'p', 1), (2, 'b', NULL, 'p', 2), (5, NULL, NULL, 'r', 1);
      INSERT INTO u VALUES (1, 'a', 1), (2, 'c', 2), (3, NULL, 3);
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO t PARTITION (p = 'it\\'s', q) BY NAME SELECT a, 1 AS q, named_struct('y', b, 'x', a) AS s FROM u",
        "INSERT OVERWRITE t PARTITION (p = 'p', q = 1) (a) VALUES (7)",
        "INSERT OVERWRITE t PARTITION (p = 'p', q = 1) IF NOT EXISTS (a) VALUES (7)",
        "INSERT OVERWRITE t WITH (partitionOverwriteMode = 'dynamic') (a, p, q) VALUES (7, 'p', 2)",
        "INSERT INTO u REPLACE WHERE `order` > 1 AND b IS NOT NULL SELECT 9, 'z', 9",
        "INSERT INTO u REPLACE USING (a) SELECT a, b, q FROM t",
        "FROM u INSERT INTO t (a) SELECT a WHERE a > 1 INSERT OVERWRITE u SELECT a, b, 0",
        "UPDATE t SET s.x = (SELECT max(a) FROM u WHERE u.b = trim(t.b)), a = a + 1 WHERE a IN (SELECT a FROM u)",
        "WITH c AS (SELECT max(a) AS m FROM u) DELETE FROM t WHERE a > (TABLE c) OR q + 1 IN (TABLE c)",
        "MERGE INTO t USING u ON t.a = u.a WHEN MATCHED AND 1 = 1 THEN UPDATE SET b = u.b WHEN MATCHED THEN DELETE"
            + " WHEN NOT MATCHED AND `order` > 1 OR a < 0 THEN INSERT (a, q) VALUES (a, (SELECT count(*) FROM u))"
            + " WHEN NOT MATCHED BY SOURCE THEN UPDATE SET b = DEFAULT",
        "CREATE OR REPLACE TABLE u USING csv OPTIONS (header true) PARTITIONED BY (a) AS SELECT a, p FROM t",
        "CREATE OR REPLACE TEMP VIEW made (n) AS SELECT count(*) FROM t"
      })
  void theTextHasTheWritesEffect(String write) {
    Session original = session();
    Query query = submit(original, write);
    for (LogicalPlan plan : List.of(query.analyzed(), query.optimized())) {
      Session copy = session();
      String text = SqlDialect.spark().write(plan);
      copy.execute(text);

      for (String table : List.of("TABLE t", "TABLE u", "TABLE made")) {
        assertThat(copy.execute(table).head().rows())
            .as(text)
            .containsExactlyInAnyOrderElementsOf(original.execute(table).head().rows());
      }
    }
  }

  @Test
  void aDeleteThatChecksCardinalityKeepsItsCondition() {
    assertThat(text("MERGE INTO t USING u ON t.a = u.a WHEN MATCHED AND 1 = 1 THEN DELETE"))
        .endsWith("WHEN MATCHED AND TRUE THEN DELETE");
  }

  @Test
  void aDirectoryKeepsItsFormat() {
    String start =
        "INSERT OVERWRITE LOCAL DIRECTORY '/out' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS orc";

    assertThat(text(start + " SELECT a FROM u")).startsWith(start);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FROM u INSERT OVERWRITE u SELECT a, b, 0 INSERT INTO t (a) SELECT a",
        "INSERT INTO u AS o REPLACE ON o.a < n.x (SELECT 1 AS x, 'b', 2) AS n",
        "INSERT WITH SCHEMA EVOLUTION INTO u BY NAME SELECT 1 AS extra"
      })
  void whatWouldChangeItsMeaningIsRefused(String write) {
    assertThatThrownBy(() -> text(write))
        .hasMessageContaining("cannot be written in the spark dialect");
  }

  private static String text(String write) {
    Planner planner = session().planner();
    return SqlDialect.spark().write(planner.optimize(planner.analyze(write).plan()));
  }

  private static Session session() {
    Session session = Planner.builder().build().newSession();
    session.execute(TABLES);
    return session;
  }

  private static Query submit(Session session, String write) {
    return session
        .submit(session.split(new Source("write", write)).iterator().next(), QueryContext.DEFAULT)
        .get();
  }
}
