package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * PostgreSQL's own EXPLAIN shows that the SQL keeps the indexes that the query as typed would use.
 */
@Tag("engines")
final class IndexesTest {
  private static final String TABLES =
      """
      CREATE TABLE item (id int PRIMARY KEY, name text NOT NULL UNIQUE, code char(8) UNIQUE, made date,
        seen timestamp, weight real, english text COLLATE "en-x-icu");
      INSERT INTO item SELECT i, md5(i::text), 'C' || i, date '1990-01-01' + i, timestamp '2000-01-01' + i * interval '1 hour', i, chr(65 + i % 2 * 33 + i % 3)
        FROM generate_series(1, 8000) i;
      CREATE TABLE sale (id bigint PRIMARY KEY, item bigint, code char(8), amount numeric(9,2));
      INSERT INTO sale SELECT i, i / 2, 'C' || i / 2, i FROM generate_series(1, 16000) i;
      CREATE INDEX ON item (made); CREATE INDEX ON item (seen); CREATE INDEX ON item (weight);
      CREATE INDEX ON item (lower(name)); CREATE INDEX ON sale (item); ANALYZE
      """;

  private static JdbcEngine engine;
  private static Planner planner;

  @BeforeAll
  static void connect() throws SQLException {
    engine = new JdbcEngine(SqlDialect.postgres(), TestDatabase.POSTGRES.open());
    engine.execute(TABLES);
    planner = Planner.builder().catalog(JdbcCatalog.of(engine.connection())).build();
  }

  @AfterAll
  static void disconnect() {
    if (engine != null) {
      engine.close();
    }
  }

  private static String explained(String query, SqlDialect dialect) {
    String sql = dialect.write(planner.optimize(planner.analyze(query).plan()));
    return engine.run("EXPLAIN " + sql, Array.of(DataTypes.STRING)).rows().toString();
  }

  private static boolean readsWholeTable(String query, SqlDialect dialect) {
    return explained(query, dialect).contains("Seq Scan");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM item WHERE code = 'C5'",
        "SELECT id FROM item WHERE code IN ('C5', 'C66') AND id % 2 = 1",
        "SELECT name FROM item JOIN sale USING (code) WHERE sale.id = 9",
        "SELECT id FROM item WHERE name BETWEEN 'ab' AND 'ac'",
        "SELECT max(name) FROM item",
        "SELECT id FROM item ORDER BY name LIMIT 3",
        "SELECT id FROM item WHERE made > now() - INTERVAL '1' DAY",
        "SELECT id FROM item WHERE seen < TIMESTAMP '2000-01-02 00:00:00' OR seen >= current_date",
        "SELECT id FROM item WHERE weight < 5.5",
        "SELECT id, (SELECT sum(amount) FROM sale WHERE item = i.id) FROM item i WHERE id < 9",
        "SELECT i.id, amount FROM item i, LATERAL (SELECT amount FROM sale WHERE item = i.id ORDER BY id DESC LIMIT 1) WHERE code = 'C7'"
      })
  void keepsItsIndexAndItsRows(String query) {
    assertThat(explained(query, SqlDialect.postgres())).doesNotContain("Seq Scan");
    LogicalPlan plan = planner.analyze(query).plan();
    assertThat(engine.run(planner.optimize(plan)).rows())
        .containsExactlyInAnyOrderElementsOf(engine.run(plan).rows());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM item ORDER BY made LIMIT 3",
        "SELECT id FROM item WHERE lower(name) = 'a'"
      })
  void needsTheEnginesOwnOrder(String query) {
    assertThat(readsWholeTable(query, SqlDialect.postgres())).isTrue();
    assertThat(readsWholeTable(query, SqlDialect.postgres().withEngineOrder())).isFalse();
  }

  @Test
  void aColumnWithItsOwnCollationStillSortsByCodePoint() {
    assertThat(
            engine
                .run(planner.analyze("SELECT DISTINCT english FROM item ORDER BY 1 LIMIT 3").plan())
                .rows())
        .containsExactly(List.of("A"), List.of("B"), List.of("C"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"INTERSECT", "EXCEPT", "INTERSECT ALL", "EXCEPT ALL"})
  void aSetOperationIsNoNestedLoop(String operator) {
    assertThat(
            explained(
                "SELECT code, weight FROM item " + operator + " SELECT code, amount FROM sale",
                SqlDialect.postgres()))
        .doesNotContain("Nested Loop");
  }

  @Test
  void theOutsideQueriesLoseAnIndexOnlyToNullsOrToAnExpression() throws IOException {
    Path folder = Resources.shared("reporting").get(0).getParent();
    for (String statement : Resources.read(folder.resolve("indexed-tables.sql")).split(";\n")) {
      engine.execute(statement);
    }
    List<String> queries =
        Resources.read(folder.resolve("indexed-queries.sql"))
            .lines()
            .filter(line -> line.startsWith("SELECT"))
            .toList();
    assertThat(queries)
        .hasSizeGreaterThan(50)
        .filteredOn(query -> readsWholeTable(query, SqlDialect.postgres()))
        .allMatch(
            query ->
                query.contains("lower(")
                    || query.matches(".* FROM u ORDER BY (seen DESC|born) .*"));
    assertThat(queries)
        .filteredOn(query -> readsWholeTable(query, SqlDialect.postgres().withEngineOrder()))
        .isEmpty();
  }
}
