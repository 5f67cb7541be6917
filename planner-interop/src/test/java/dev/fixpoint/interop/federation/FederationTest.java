package dev.fixpoint.interop.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Two DuckDB databases. The rows must be those that the interpreter computes from the whole tables.
 */
final class FederationTest {
  private Connection east;
  private Connection west;
  private Planner planner;

  @BeforeEach
  void connect() throws SQLException {
    east = TestDatabase.DUCKDB.open();
    west = TestDatabase.DUCKDB.open();
    TestDatabase.execute(
        east,
        """
        CREATE TABLE sale AS SELECT i::INT AS id, nullif(i % 7, 0)::INT AS item, (i % 4)::INT AS shop, (i * 1.25)::DECIMAL(8,2) AS amount, 'n' || i % 5 AS note, uuid() AS u FROM range(60) t(i);
        CREATE TABLE stock AS SELECT (i % 9)::INT AS item, i::INT AS n FROM range(12) t(i)""");
    TestDatabase.execute(
        west,
        """
        CREATE TABLE item AS SELECT (i % 6)::INT AS id, 'k' || i % 3 AS kind FROM range(8) t(i);
        CREATE TABLE shop AS SELECT i::INT AS id, 'k' || i AS kind FROM range(3) t(i)""");
    planner =
        plannerOver(JdbcCatalog.of(east).named("east"), JdbcCatalog.of(west).named("west")).build();
  }

  static Planner.Builder plannerOver(JdbcCatalog... databases) {
    Planner.Builder builder =
        Planner.builder()
            .batch(Phase.OPERATORS, Federation.over(Array.of(databases).flatMap(RemoteSource::of)));
    Array.of(databases).forEach(builder::catalog);
    return builder;
  }

  static Array<RemoteQuery> queriesOf(LogicalPlan plan) {
    List<RemoteQuery> queries = new ArrayList<>();
    plan.forEachWithSubqueries(
        node -> {
          if (node instanceof RemoteQuery query) {
            queries.add(query);
          }
        });
    return Array.ofAll(queries);
  }

  @AfterEach
  void disconnect() throws SQLException {
    east.close();
    west.close();
  }

  private LogicalPlan analyzed(String sql) {
    return planner
        .analyze(sql.replaceAll("#(sale|stock)", "east.main.$1").replace("#", "west.main."))
        .plan();
  }

  /** The SQL of each query that is sent, after checking the rows. */
  private Array<String> sent(String sql) {
    LogicalPlan plan = planner.optimize(analyzed(sql));
    assertThat(planner.run(plan))
        .as(plan.explain())
        .containsExactlyInAnyOrderElementsOf(planner.run(analyzed(sql)));
    assertThat(plan.collect(Relation.class)).as(plan.explain()).isEmpty();
    return queriesOf(plan).map(RemoteQuery::sql);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      1 | SELECT note, count(*) FROM #sale s JOIN #stock USING (item) GROUP BY 1 ORDER BY 1 LIMIT 2
      2 | SELECT s.id, n FROM #sale s, #item i, #stock k WHERE s.item = i.id AND i.id = k.item
      2 | SELECT s.id FROM #item i, #sale s, #shop p WHERE s.item = i.id AND s.shop = p.id AND i.kind = p.kind
      3 | SELECT s.id FROM #item i, #sale s, #shop p WHERE s.item = i.id AND s.shop = p.id
      2 | SELECT s.id, n FROM #sale s JOIN #stock USING (item) WHERE shop IN (SELECT id FROM #shop)
      2 | SELECT s.id, n FROM #sale s JOIN #stock USING (item) WHERE item NOT IN (SELECT id FROM #shop)
      1 | SELECT s.id, n FROM #sale s JOIN #stock USING (item) WHERE hash(note) > 0 AND hash(n, s.id) > 0
      2 | SELECT s.id FROM #sale s, #item i WHERE s.item = i.id AND s.shop = i.id
      2 | SELECT count(*) FROM #sale, #item
      2 | SELECT kind, count(*), sum(amount) FROM #item i LEFT JOIN #sale s ON s.item = i.id GROUP BY 1
      2 | SELECT count(*), sum(amount) FROM #sale s JOIN #item i ON s.item = i.id + 100
      2 | SELECT sum(12 div shop) FROM #sale s JOIN #item i ON s.shop = i.id + 1
      3 | SELECT id, (SELECT max(n) FROM #stock WHERE item < i.id) FROM #item i WHERE id = 3
      1 | WITH RECURSIVE r(n) AS (SELECT 0 UNION ALL SELECT id + 1 FROM r JOIN #shop ON id = n) TABLE r
      1 | SELECT id, make_dt_interval(id) FROM #shop
      1 | SELECT id FROM #sale WHERE hash(shop) <> hash(0) AND 12 div shop > 4
      """)
  void eachSourceGetsItsConnectedTablesInOneQuery(int queries, String sql) {
    assertThat(sent(sql)).hasSize(queries);
  }

  @Test
  void aSourceGetsTheConditionsAndColumnsThatItCanGive() {
    assertThat(sent("SELECT id FROM #sale WHERE hash(note) > 0 AND shop = 2").single())
        .contains("shop = 2")
        .doesNotContain("amount", "hash");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT kind, sum(amount * 2), avg(amount), count(*), min(note) FROM #sale s JOIN #item i ON s.item = i.id GROUP BY 1",
        "SELECT kind, sum(amount) FROM #sale s LEFT JOIN #item i ON s.item = i.id GROUP BY 1",
        "SELECT hash(note), sum(amount) FROM #sale GROUP BY 1",
        "SELECT k, avg(v) FROM (SELECT shop AS k, id AS v FROM #sale UNION ALL SELECT id, id FROM #item) GROUP BY 1"
      })
  void aSourceAggregatesFirst(String sql) {
    assertThat(sent(sql)).anyMatch(query -> query.contains("sum(") && query.contains("GROUP BY"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT hash(note), id FROM #sale ORDER BY id DESC LIMIT 3",
        "SELECT id FROM #sale UNION ALL SELECT id FROM #item ORDER BY 1 DESC LIMIT 3",
        "SELECT s.id FROM #sale s LEFT JOIN #item i ON s.item = i.id ORDER BY s.id DESC LIMIT 3"
      })
  void aSourceGetsTheTopN(String sql) {
    assertThat(sent(sql))
        .anyMatch(query -> query.contains("ORDER BY") && query.contains("LIMIT 3"));
  }

  @Test
  void allSourcesSeeOneClock() {
    assertThat(
            planner.run(
                planner.optimize(
                    analyzed(
                        "SELECT now() FROM #shop UNION SELECT now() FROM #stock UNION SELECT now()"))))
        .hasSize(1);
  }

  @Test
  void valuesArriveUnchangedInAnyZoneOfTheSession() throws SQLException {
    TestDatabase.execute(
        east,
        """
        SET TimeZone = 'Asia/Tokyo';
        CREATE TABLE v AS SELECT TIMESTAMPTZ '2024-03-10 02:30:00.000001+00' AS z, TIMESTAMP '1582-10-10 02:30:00' AS l, TIMESTAMP '2024-03-10 02:30:00' AS g, DATE '1582-10-10' AS d,
          [1.5, NULL] AS a, {'x': [DATE '2024-01-01']} AS s, MAP {'k': 1} AS m, 'ab'::BLOB AS b, 200::UTINYINT AS t, 0.1::REAL AS f""");
    String sql =
        "SELECT CAST(struct(z, hour(z), l, g, d, a, s, m, b, t, f) AS STRING) FROM east.main.v";

    assertThat(sent(sql)).hasSize(1);
    assertThat(sent("SELECT hour(z), z FROM east.main.v")).hasSize(1);
    assertThat(planner.run(analyzed(sql)).head())
        .containsExactly(
            "{2024-03-10 02:30:00.000001, 2, 1582-10-10 02:30:00, 2024-03-10 02:30:00, 1582-10-10, [1.5, null], {[2024-01-01]}, {k -> 1}, ab, 200, 0.1}");
    assertThat(
            JdbcCatalog.of(east)
                .query(
                    "SELECT current_setting('TimeZone')",
                    Array.of(DataTypes.STRING),
                    Deadline.NONE))
        .containsExactly(List.of("UTC"));
    try (Statement statement = east.createStatement();
        ResultSet zone = statement.executeQuery("SELECT current_setting('TimeZone')")) {
      assertThat(zone.next() ? zone.getString(1) : "").isEqualTo("Asia/Tokyo");
    }
  }

  @Test
  void theDeadlineCancelsTheDatabasesQuery() throws SQLException {
    TestDatabase.execute(
        east, "SET threads = 1; CREATE VIEW endless AS SELECT i FROM range(1000000000000000) t(i)");
    LogicalPlan plan = planner.optimize(analyzed("SELECT max(i % 7) FROM east.main.endless"));

    assertThatThrownBy(
            () ->
                planner.run(
                    plan,
                    QueryContext.DEFAULT.withDeadline(Deadline.after(Duration.ofMillis(200)))))
        .hasMessageContaining("CANCELLED");
    assertThat(sent("TABLE #stock")).hasSize(1);
  }

  @Test
  void aDialectSaysWhatItCanWrite() {
    assertThat(SqlDialect.duckdb().canWrite(analyzed("SELECT upper(kind) FROM #shop"))).isTrue();
    assertThat(SqlDialect.duckdb().canWrite(analyzed("SELECT hash(kind) FROM #shop"))).isFalse();
  }
}
