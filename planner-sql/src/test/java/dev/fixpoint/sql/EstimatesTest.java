package dev.fixpoint.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.cost.CostModel;
import dev.fixpoint.cost.RowEstimator;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.statistics.gather.RowsInMemory;
import dev.fixpoint.statistics.gather.StatisticsGatherer;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EstimatesTest {
  /** Owners are skewed, the most active have no votes, and a day's key rises with its year. */
  private static final String SCRIPT =
      """
      CREATE TABLE users AS SELECT id, IF(id < 100, 0, 1 + id % 5) AS votes FROM range(8000);
      CREATE TABLE posts AS SELECT id, CAST(pow(8000, id / 8000) AS BIGINT) - 1 AS owner, id % 10 AS a, id % 10 AS b,
        4000 + id % 1000 AS day, IF(id % 4 = 0, NULL, id % 3) AS c, concat('title ', id % 50) AS title FROM range(8000);
      CREATE TABLE days AS SELECT id, id DIV 250 AS year FROM range(10000);
      """;

  private static final Planner PLANNER = Planner.builder().catalog(analyzed()).build();

  private static Catalog analyzed() {
    Catalog plain = Catalogs.fromDdl(SCRIPT);
    MemoryCatalog catalog = new MemoryCatalog();
    StatisticsGatherer.gather(
            plain
                .entryNames("default")
                .map(name -> new RowsInMemory((Table) plain.lookup("default", name, false).get())),
            table -> {})
        .forEach(catalog::put);
    return catalog;
  }

  private static LogicalPlan plan(Planner planner, String sql) {
    return planner.optimize(planner.analyze(sql).plan());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM posts WHERE owner = 0",
        "SELECT * FROM posts WHERE id BETWEEN 100 AND 899",
        "SELECT * FROM posts WHERE a = 3 AND b = 3",
        "SELECT * FROM posts WHERE c IS NULL OR title LIKE '%e 1%'",
        "SELECT 1 FROM users JOIN posts ON users.id = owner WHERE votes = 0",
        "SELECT 1 FROM users JOIN posts ON users.id = owner WHERE votes > 0",
        "SELECT 1 FROM posts x JOIN posts y ON x.owner = y.owner WHERE x.a = 1 AND y.a = 2",
        "SELECT 1 FROM posts x JOIN posts y ON x.day = y.day AND x.a = y.a",
        "SELECT 1 FROM posts JOIN days ON day = days.id WHERE year = 17",
        "SELECT 1 FROM users LEFT JOIN posts ON users.id = owner",
        "SELECT 1 FROM users WHERE id IN (SELECT owner FROM posts)",
        "SELECT 1 FROM users ANTI JOIN posts ON users.id = owner",
        "SELECT DISTINCT a, b, title FROM posts",
        "SELECT count(*) FROM posts GROUP BY ROLLUP (a, c)",
        "SELECT DISTINCT day DIV 100 FROM posts",
        "SELECT a FROM posts UNION SELECT votes FROM users",
        "SELECT rank() OVER (ORDER BY a) FROM (SELECT a FROM posts LIMIT 70)"
      })
  void anEstimateIsCloseToTheTrueCount(String sql) {
    LogicalPlan plan = plan(PLANNER, sql);
    assertThat(PLANNER.estimates(plan).rows(plan) / PLANNER.run(plan).size())
        .isBetween(1 / 1.3, 1.3);
  }

  @Test
  void onlyTheOptimizerAsksForStatisticsAndOnlyOnce() {
    int[] requests = {0};
    MemoryCatalog catalog = new MemoryCatalog();
    catalog.put(
        Table.of(TableName.of("t"), TableColumn.of("a", DataTypes.INT))
            .withStatistics(() -> Option.some(TableStatistics.ofRows(++requests[0]))));
    Planner planner = Planner.builder().catalog(catalog).build();
    LogicalPlan analyzed = planner.analyze("SELECT * FROM t x JOIN t y USING (a)").plan();
    assertThat(requests[0]).isZero();
    planner.optimize(analyzed);
    planner.optimize(analyzed);
    assertThat(requests[0]).isOne();
  }

  private static String rightTable(Planner.Builder builder) {
    Join join =
        plan(builder.build(), "SELECT 1 FROM posts JOIN days ON day = days.id")
            .collect(Join.class)
            .head();
    return join.right().collect(Relation.class).head().table().name().name();
  }

  @Test
  void anEngineReplacesEstimatesAndCosts() {
    Catalog catalog = analyzed();
    assertThat(rightTable(Planner.builder().catalog(catalog))).isEqualTo("posts");
    RowEstimator fewDays =
        (node, builtIn) ->
            node instanceof Relation relation && relation.table().name().name().equals("days")
                ? 5
                : builtIn;
    assertThat(rightTable(Planner.builder().catalog(catalog).estimator(fewDays))).isEqualTo("days");
    CostModel buildsOnTheLeft =
        new CostModel() {
          @Override
          public double hashJoin(JoinType type, double leftRows, double rightRows, double rows) {
            return rows + leftRows;
          }
        };
    assertThat(rightTable(Planner.builder().catalog(catalog).costModel(buildsOnTheLeft)))
        .isEqualTo("days");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"SELECT count(*) FROM days d0 JOIN", "SELECT d0.id FROM days d0 LEFT JOIN"})
  void twoThousandJoinsArePlanned(String start) {
    String kind = start.substring(start.indexOf("d0 ", start.indexOf("FROM")) + 3);
    String sql =
        start
            + Array.range(1, 2000)
                .map(
                    i ->
                        " days d%d ON d%d.year = d%d.id AND d%d.year < %d "
                            .formatted(i, i - 1, i, i, 9 + i % 30))
                .mkString(kind);
    assertThat(plan(PLANNER, sql).collect(Relation.class)).hasSizeGreaterThanOrEqualTo(2000);
  }
}
