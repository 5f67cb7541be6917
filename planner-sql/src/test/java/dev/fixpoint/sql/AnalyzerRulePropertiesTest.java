package dev.fixpoint.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.interpreter.TableChange;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.write.CreateView;
import io.vavr.collection.Array;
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
              "ResolveIdentifiers",
              "SELECT (SELECT max(b) FROM IDENTIFIER(lower('T')) x WHERE x.a = t.a) FROM t",
              "SELECT (SELECT max(b) FROM t x WHERE x.a = t.a) FROM t"),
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

  /** The construct is a write, and what it leaves in its targets is spelled out as a query. */
  private static final List<Law> WRITE_LAWS =
      List.of(
          new Law(
              "ResolveInsert",
              "INSERT INTO t (b) SELECT c FROM u",
              "TABLE t UNION ALL SELECT NULL, c FROM u"),
          new Law(
              "ResolveInsert",
              "INSERT INTO t REPLACE USING (a) TABLE u",
              "SELECT * FROM t ANTI JOIN u USING (a) UNION ALL TABLE u"),
          new Law(
              "ResolveInsertIntoDirectory",
              "INSERT OVERWRITE DIRECTORY '/out' USING csv TABLE t",
              "TABLE t"),
          new Law(
              "ResolveMultiInsert",
              "FROM t INSERT OVERWRITE t SELECT b, a INSERT INTO t SELECT a, b WHERE a > 0",
              "SELECT b, a FROM t UNION ALL SELECT a, b FROM t WHERE a > 0"),
          new Law(
              "ResolveUpdate",
              "UPDATE t SET a = b, b = a WHERE a > 0",
              "SELECT if(a > 0, b, a), if(a > 0, a, b) FROM t"),
          new Law(
              "ResolveDelete",
              "WITH w AS (TABLE u) DELETE FROM t WHERE a IN (SELECT a FROM w) OR b IN (SELECT c FROM w)",
              "SELECT * FROM t ANTI JOIN u ON t.a = u.a OR b = c"),
          new Law(
              "ResolveMerge",
              "MERGE INTO t USING (SELECT a, max(c) AS b FROM u GROUP BY a) s ON t.a = s.a WHEN MATCHED THEN UPDATE SET *"
                  + " WHEN NOT MATCHED THEN INSERT * WHEN NOT MATCHED BY SOURCE THEN DELETE",
              "SELECT s.* FROM (SELECT a, max(c) FROM u GROUP BY a) s LEFT JOIN t ON t.a = s.a"),
          new Law(
              "ResolveCreateTableAs",
              "CREATE TABLE w USING parquet PARTITIONED BY (a) AS TABLE t",
              "SELECT b, a FROM t"),
          new Law("ResolveCreateView", "CREATE VIEW w (x, y) AS TABLE t", "TABLE t"));

  @Test
  void everyRuleHasALaw() {
    assertThat(Array.ofAll(LAWS).appendAll(WRITE_LAWS))
        .extracting(Law::rule)
        .hasSameElementsAs(Analyzer.ruleNames());
  }

  @TestFactory
  Stream<DynamicTest> lawsHold() {
    return Stream.concat(LAWS.stream(), WRITE_LAWS.stream())
        .map(law -> dynamicTest(law.construct(), () -> check(law)));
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

      assertThat(rowsOf(planner.analyze(law.construct(), watched).plan(), planner))
          .as(tables)
          .containsExactlyInAnyOrderElementsOf(
              planner.run(planner.analyze(law.spelledOut()).plan()));
      assertThat(fired).contains(law.rule());
    }
  }

  private static Array<List<Object>> rowsOf(LogicalPlan plan, Planner planner) {
    if (plan instanceof CreateView create) {
      return planner.run(create.source());
    }
    return plan.contains(Trait.WRITE)
        ? Interpreter.create().changesOf(plan).flatMap(TableChange::rowsAfter)
        : planner.run(plan);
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
