package dev.fixpoint.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.rule.PlanInvariants;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * On random tables with NULLs and duplicates, what an analyzer rule makes of a construct gives the
 * same rows as a query that spells the construct out.
 */
class AnalyzerRulePropertiesTest {
  private record Law(String rule, String construct, String spelledOut) {}

  private static final int TRIES = 25;
  private static final List<Law> LAWS =
      List.of(
          new Law(
              "ResolveRelations",
              "SELECT * FROM v, v AS w",
              "SELECT x.a, y.a FROM t x, t y WHERE x.b > 0 AND y.b > 0"),
          new Law(
              "ResolveSubqueryAliases", "SELECT x.a, x.b FROM t AS x (b, a)", "SELECT b, a FROM t"),
          new Law(
              "ResolveReferences",
              "SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE a = b)",
              "SELECT t.a FROM t SEMI JOIN u ON u.a = t.b"),
          new Law(
              "ResolveNaturalAndUsingJoin",
              "SELECT *, u.a FROM t NATURAL FULL JOIN u",
              "SELECT coalesce(t.a, u.a), b, c, u.a FROM t FULL JOIN u ON t.a = u.a"),
          new Law(
              "ResolveNaturalAndUsingJoin",
              "SELECT *, t.a FROM t RIGHT JOIN u USING (a)",
              "SELECT u.a, b, c, t.a FROM u LEFT JOIN t ON t.a = u.a"),
          new Law(
              "ResolveAggregateFunctions",
              "SELECT a + 1 AS k, sum(b) FROM t GROUP BY k HAVING count(*) > 1",
              "SELECT DISTINCT a + 1, (SELECT sum(b) FROM t WHERE a <=> x.a) FROM t x"
                  + " WHERE (SELECT count(*) FROM t WHERE a <=> x.a) > 1"),
          new Law(
              "ResolveAggregateFunctions",
              "SELECT a, grouping(a), sum(b) FROM t GROUP BY ROLLUP (a)",
              "SELECT a, 0Y, sum(b) FROM t GROUP BY a UNION ALL SELECT NULL, 1Y, sum(b) FROM t"),
          new Law(
              "ExtractGenerator",
              "SELECT a, explode(array(a, b)) FROM t",
              "SELECT a, a FROM t UNION ALL SELECT a, b FROM t"),
          new Law(
              "ExtractWindowExpressions",
              "SELECT a, b, rank() OVER (PARTITION BY a ORDER BY nvl(b, 9)) - 1L FROM t",
              "SELECT a, b, (SELECT count(*) FROM t WHERE a <=> x.a AND nvl(b, 9) < nvl(x.b, 9)) FROM t x"),
          new Law(
              "ResolveSelectList",
              "SELECT DISTINCT a + 1 AS k, k * b FROM t QUALIFY b = max(b) OVER ()",
              "SELECT a + 1, (a + 1) * b FROM t WHERE b = (SELECT max(b) FROM t) GROUP BY 1, 2"),
          new Law(
              "ResolveLimits",
              "SELECT a FROM t ORDER BY a LIMIT 1 + 1 OFFSET 1",
              "SELECT a FROM t QUALIFY row_number() OVER (ORDER BY a) IN (2, 3)"),
          new Law(
              "ResolveRecursiveCte",
              "WITH RECURSIVE r (n) AS (SELECT a FROM t UNION ALL SELECT n + 1 FROM r WHERE n < 2) TABLE r",
              "SELECT explode(if(a < 2, sequence(a, 2), array(a))) FROM t"),
          new Law(
              "WidenSetOperationTypes",
              "SELECT a FROM t INTERSECT SELECT c * 1L FROM u",
              "SELECT DISTINCT bigint(t.a) FROM t JOIN u ON t.a <=> c"),
          new Law(
              "ResolveWithCte",
              "WITH x (k) AS (SELECT a FROM t), t AS (SELECT k + 1 AS k FROM x) SELECT * FROM x, t",
              "SELECT x.a, y.a + 1 FROM t x, t y"),
          new Law(
              "ResolveInlineTables",
              "SELECT k FROM t, LATERAL (VALUES (a), (b * 1L)) AS x (k)",
              "SELECT bigint(a) FROM t UNION ALL SELECT bigint(b) FROM t"),
          new Law(
              "ResolveGenerate",
              "SELECT a, x FROM t LATERAL VIEW OUTER explode(array_compact(array(b))) AS x",
              "SELECT a, b FROM t"),
          new Law(
              "ResolveUnnest",
              "SELECT x, y, n FROM t, LATERAL unnest(array(a, b), array(b)) WITH ORDINALITY e (x, y, n)",
              "SELECT a, b, 1L FROM t UNION ALL SELECT b, NULL, 2L FROM t"),
          new Law(
              "ResolvePivot",
              "SELECT * FROM (SELECT *, 1 AS n FROM t) PIVOT (sum(n) FOR b IN (0, NULL))",
              "SELECT a, sum(if(b = 0, 1, NULL)), sum(if(b IS NULL, 1, NULL)) FROM t GROUP BY a"),
          new Law(
              "ResolveUnpivot",
              "SELECT * FROM t UNPIVOT (v FOR k IN (a, b))",
              "SELECT 'a', a FROM t WHERE a IS NOT NULL UNION ALL SELECT 'b', b FROM t WHERE b IS NOT NULL"),
          new Law(
              "ResolveSample",
              "SELECT * FROM t TABLESAMPLE (100 PERCENT) UNION ALL SELECT * FROM u TABLESAMPLE (0 PERCENT)",
              "TABLE t"));

  @Test
  void everyRuleHasALaw() {
    assertThat(LAWS).extracting(Law::rule).hasSameElementsAs(Analyzer.ruleNames());
  }

  @TestFactory
  Stream<DynamicTest> lawsHold() {
    return LAWS.stream().map(law -> dynamicTest(law.construct(), () -> check(law)));
  }

  private static void check(Law law) {
    for (int seed = 0; seed < TRIES; seed++) {
      String tables = tables(new Random(seed));
      Planner planner = Planner.builder().catalog(Catalogs.fromDdl(tables)).build();
      List<String> fired = new ArrayList<>();
      QueryContext watched =
          QueryContext.DEFAULT.withListener(
              change -> {
                PlanInvariants.check(change);
                fired.add(change.rule());
              });

      assertThat(planner.run(planner.analyze(law.construct(), watched).plan()))
          .as(tables)
          .containsExactlyInAnyOrderElementsOf(
              planner.run(planner.analyze(law.spelledOut()).plan()));
      assertThat(fired).contains(law.rule());
    }
  }

  private static String tables(Random random) {
    return "CREATE TABLE t (a INT, b INT); CREATE TABLE u (a INT, c INT);"
        + "CREATE VIEW v AS SELECT a FROM t WHERE b > 0;"
        + inserts("t", random)
        + inserts("u", random);
  }

  private static String inserts(String table, Random random) {
    return Stream.generate(
            () -> "INSERT INTO %s VALUES (%s, %s);".formatted(table, cell(random), cell(random)))
        .limit(random.nextInt(6))
        .collect(joining());
  }

  private static String cell(Random random) {
    return List.of("NULL", "0", "1", "2").get(random.nextInt(4));
  }
}
