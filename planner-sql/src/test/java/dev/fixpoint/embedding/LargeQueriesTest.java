package dev.fixpoint.embedding;

import static dev.fixpoint.embedding.Generated.PLANNER;
import static dev.fixpoint.embedding.Generated.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.DiagnosticRenderer;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.sql.Query;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is below the limits works, on a thread whose stack is half the default size. */
class LargeQueriesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          100000; 1;      SELECT a FROM t WHERE «a <> -#¦ AND »
          100000; 2;      SELECT b FROM t WHERE «a = #¦ OR »
          100000; 100000; SELECT «a¦ + » FROM t
          100000; 100000; SELECT count(*) FROM («SELECT #¦ UNION ALL »)
          100000; 2;      SELECT b FROM t WHERE a IN («#¦, »)
          100000; 100000; SELECT CASE «WHEN a + 99999 = # THEN # »END FROM t
          100000; 100000; SELECT max(x) FROM VALUES «(#)¦, » v(x)
          2000;   2;      SELECT t2000.b FROM t t0 «JOIN t t# ON t@.a = t#.a »
          """)
  void aFlatChainIsNoNesting(int terms, String value, String template) throws Exception {
    assertThat(onSmallStack(() -> School.rows(PLANNER, sql(template, terms))))
        .isEqualTo("[" + value + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          2001; SELECT a« + 1» FROM t
          1;    SELECT «abs(»a«)» FROM t
          true; SELECT «NOT »a = 1 FROM t
          true; SELECT «NOT (a = -# OR »a = 1«)» FROM t
          7;    SELECT «CASE WHEN a = -# THEN # ELSE »7« END» FROM t
          1;    SELECT «array(»a«)»«[0]» FROM t
          3;    SELECT «(SELECT »3«)»
          1;    «SELECT a FROM t WHERE a IN (»SELECT 1«)»
          2001; «SELECT a + 1 AS a FROM (»TABLE t«) WHERE a > 0»
          1;    «WITH c AS (»TABLE t«) SELECT a FROM c WHERE a <> -#»
          2;    SELECT t2000.b FROM t t0 «JOIN t t# USING (a) »
          """)
  void everyEntryPointTakesTheDeepestQuery(String value, String template) throws Exception {
    String query = sql(template, 2000);
    String rows =
        onSmallStack(
            () -> {
              LogicalPlan parsed = PLANNER.parse(query);
              Analysis analysis = PLANNER.analyze(parsed);
              LogicalPlan optimized = PLANNER.optimize(analysis.plan());
              LogicalPlan again = PLANNER.analyze(query).plan();
              assertThat(again.equals(analysis.plan())).isTrue();
              assertThat(again.hashCode()).isEqualTo(analysis.plan().hashCode());
              assertThat(parsed.explain() + again.explain() + optimized.explain()).endsWith("\n");
              assertThat(analysis.lineage()).isNotNull();
              assertThat(PLANNER.run(optimized).mkString())
                  .isEqualTo(PLANNER.run(again).mkString());
              return PLANNER.run(optimized).mkString();
            });
    assertThat(rows).isEqualTo("[" + value + "]");
  }

  @Test
  void aDeepTypeInAShallowQueryIsNamedCastAndCompared() throws Exception {
    String script =
        sql(
            """
            CREATE TABLE w (i «STRUCT<f: »INT«>», c «ARRAY<»CHAR(1)«>», d «STRUCT<f: »DOUBLE«>»);
            INSERT INTO w SELECT «named_struct('f', »1«)», NULL, NULL;
            SELECT length(CAST(coalesce(i, d) AS STRING)), i = i, length(typeof(c)) FROM w
            """,
            1999);
    assertThat(onSmallStack(() -> PLANNER.newSession().execute(script).last().rows().mkString()))
        .isEqualTo("[4001, true, 13999]");
  }

  @Test
  void viewsStackUpToTheLimit() throws Exception {
    String script =
        sql("CREATE VIEW v0 AS TABLE t; «CREATE VIEW v# AS TABLE v@; »TABLE v1999", 1999);
    Query query = onSmallStack(() -> PLANNER.newSession().execute(script).last());
    assertThat(query.rows().mkString()).isEqualTo("[1, 2]");
  }

  @Test
  void aChainOfUsingJoinsHasOneProjection() {
    LogicalPlan plan = PLANNER.analyze(sql("FROM t t0 «JOIN t t# USING (a) »", 50)).plan();
    assertThat(plan.output().map(column -> column.name()).mkString())
        .isEqualTo("a" + "b".repeat(51));
    assertThat(plan.collect(Project.class).size()).isLessThanOrEqualTo(2);
  }

  @Test
  void namesAreFoundAndFoundAmbiguousInALongJoin() {
    String from = sql(" FROM «t t#¦, », (SELECT 5 AS `only`) last", 50);
    assertThat(School.rows(PLANNER, "SELECT T50.B, only, t7.*" + from)).isEqualTo("[2, 5, 1, 2]");
    assertThat(School.faults(PLANNER.analyze("SELECT a, t51.a" + from)))
        .containsExactly("AMBIGUOUS_REFERENCE a", "UNRESOLVED_COLUMN t51.a");
  }

  @Test
  void theFiltersOfAChainOfCtesMeetAtItsTable() {
    String query =
        sql(
            "WITH c0 AS (TABLE t), «c# AS (SELECT b AS a, a AS b FROM c@ WHERE a <> -#)¦, » TABLE c200",
            200);
    LogicalPlan plan = PLANNER.optimize(PLANNER.analyze(query).plan());
    Filter filter = plan.collect(Filter.class).single();
    assertThat(filter.child()).isInstanceOf(Relation.class);
    assertThat(filter.condition().toString().replaceAll("#\\d+", ""))
        .startsWith("((NOT (a = -1)) AND (NOT (b = -2))")
        .endsWith("(NOT (b = -200)))");
  }

  @Test
  void eachOfManyFaultsOnOneLineHasItsColumn() {
    String query = sql("SELECT '😀', «x#¦, » FROM t", 20_000);
    Diagnostic last = PLANNER.analyze(query).diagnostics().last();
    assertThat(last.span().column()).isEqualTo(query.indexOf("x20000"));
    assertThat(DiagnosticRenderer.PLAIN.render(last)).contains("| …", "x20000 FROM t\n");
  }

  private static <T> T onSmallStack(Callable<T> work) throws Exception {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(null, task, "small stack", 512 << 10).start();
    return task.get();
  }
}
