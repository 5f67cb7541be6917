package dev.fixpoint.embedding;

import static dev.fixpoint.embedding.Generated.PLANNER;
import static dev.fixpoint.embedding.Generated.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Statement;
import io.vavr.collection.Array;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private static final String ENDLESS =
      "SELECT max(l.id + r.id) FROM range(999999999) l, range(9999) r";

  @ParameterizedTest
  @CsvSource(
      delimiter = ':',
      quoteCharacter = '"',
      textBlock =
          """
          2001:   nested:      SELECT «(»1«)»
          300000: nested:      SELECT «(»1«)»
          300000: nested:      SELECT «~»1
          2001:   nested:      CREATE VIEW v0 AS TABLE t; «CREATE VIEW v# AS TABLE v@; »TABLE v2001
          100001: columns:     SELECT «1¦,»
          300000: columns:     SELECT «1¦,»
          300000: columns:     VALUES («1¦,»)
          100001: columns:     CREATE TABLE w («c# INT¦,»)
          40:     columns:     «SELECT *, * FROM (»TABLE t«)»
          5000:   columns:     SELECT «*¦,» FROM (SELECT «1¦,»)
          5000:   columns:     SELECT hash(«*¦,») FROM (SELECT «1¦,»)
          400:    columns:     SELECT * FROM t PIVOT («max(a + #) m#¦, » FOR b IN («#¦, »))
          3000:   expands:     SELECT * FROM t PIVOT (max(«a¦+») FOR b IN («#¦, »))
          2000:   expands:     SELECT «struct(*) s#¦,» FROM (SELECT «1 c#¦,»)
          2000:   expands:     WITH c AS (SELECT «1 c#¦,») SELECT «EXISTS (TABLE c) e#¦,»
          40:     longer:      «SELECT concat(*), concat(*) || 'x' FROM (»TABLE t«)»
          40:     grouping:    SELECT 1 FROM t GROUP BY CUBE («a + #¦, »)
          40:     parts:       «SELECT struct(a x, a y) a FROM (»TABLE t«)»
          40:     expands:     SELECT «CASE »a« WHEN 1 THEN 2 WHEN 2 THEN 1 END» FROM t
          9000:   expands:     SELECT a c0, «c@ + 1 c#¦, » FROM t
          40:     expands:     CREATE VIEW v0 AS SELECT rand() a; «CREATE VIEW v# AS SELECT l.a FROM v@ l, v@ r; »TABLE v40
          1:      constant:    SELECT 1 LIMIT size(sequence(1, 9000000))
          20000:  digits:      SELECT 1 LIMIT CAST(CAST('«9»' AS DECIMAL) AS INT)
          """)
  void whatIsPastALimitOrWouldExplodeIsRefused(int times, String word, String template) {
    SqlException refusal = failure(() -> PLANNER.newSession().execute(sql(template, times)));
    assertThat(refusal.errorClass()).isEqualTo("LIMIT_EXCEEDED");
    assertThat(refusal.diagnostic().message()).contains(word);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT '%s'", "SELECT 1 /* %s */", "/* %s */ SELECT 1"})
  void aStatementHasAtMostSixteenMebibytes(String pattern) {
    int room = (16 << 20) - pattern.length() + "%s".length();
    assertThat(PLANNER.parse(pattern.formatted("x".repeat(room)) + "\n").isResolved()).isFalse();
    assertThat(failure(() -> PLANNER.parse(pattern.formatted("x".repeat(room + 1)))).errorClass())
        .isEqualTo("LIMIT_EXCEEDED");
  }

  @Test
  void theStatementAfterAHugeOneIsFound() {
    String script = sql("SELECT «1,»';' /* ; */; TABLE t; SELECT «'\\»; TABLE u", 300_000);
    Array<Statement> statements = Array.ofAll(PLANNER.newSession().split(new Source("s", script)));
    assertThat(statements.size()).isEqualTo(4);
    assertThat(statements.get(1) + ", " + statements.get(3)).isEqualTo("TABLE t, TABLE u");
  }

  @Test
  void eachLimitIsASetting() {
    Limits tight = Limits.DEFAULT.withStatementLength(30).withNesting(2).withColumns(3);
    Planner planner = Generated.builder().limits(tight).build();
    assertThat(School.rows(planner, "SELECT ((1)), * FROM t")).isEqualTo("[1, 1, 2]");
    for (String query : Array.of("SELECT (((1)))", "FROM t l, t r", sql("SELECT «1¦ + »", 9))) {
      assertThat(failure(() -> planner.analyze(query).plan()).errorClass())
          .isEqualTo("LIMIT_EXCEEDED");
    }
    Planner loose = Generated.builder().limits(Limits.DEFAULT.withNesting(5000)).build();
    assertThat(School.rows(loose, sql("SELECT «-(»1«)»", 5000))).isEqualTo("[1]");
    assertThatIllegalArgumentException().isThrownBy(() -> Limits.DEFAULT.withNesting(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          repeat;       repeat('x', 2000000000)
          lpad;         lpad('x', 30000000)
          sequence;     size(sequence(1, 9000000))
          array_repeat; array_repeat(array_repeat(0, 900), 9000000)
          aggregate;    aggregate(sequence(1, 60), 'x', (text, i) -> text || text)
          exists;       exists(sequence(1, 900), x -> exists(sequence(1, 900), y -> exists(sequence(1, 900), z -> x + y + z < 0)))
          rlike;        repeat('a', 50) RLIKE '(.*a){30}b'
          """)
  void aConstantThatWouldExplodeIsLeftUnfolded(String function, String expression) {
    LogicalPlan plan = PLANNER.optimize(PLANNER.analyze("SELECT " + expression + " AS c").plan());
    assertThat(plan.explain().toLowerCase(Locale.ROOT)).contains(function);
  }

  @Test
  void endlessRecursionIsRefused() {
    String query =
        "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT sum(n) FROM r";
    assertThat(failure(() -> School.rows(PLANNER, query)).errorClass())
        .isEqualTo("RECURSION_LEVEL_LIMIT_EXCEEDED");
  }

  @Test
  void eachPhaseStopsAtTheDeadline() {
    QueryContext late = QueryContext.DEFAULT.withDeadline(Deadline.after(Duration.ZERO));
    LogicalPlan parsed = PLANNER.parse(ENDLESS);
    LogicalPlan analyzed = PLANNER.analyze(parsed).plan();
    assertCancelled(() -> PLANNER.analyze(ENDLESS, late).plan());
    assertCancelled(() -> PLANNER.analyze(parsed, late));
    assertCancelled(() -> PLANNER.optimize(analyzed, late));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ENDLESS,
        "SELECT exists(s, x -> exists(s, y -> exists(s, z -> x + y < -z))) FROM (SELECT sequence(1, 9999) s)"
      })
  void aRunStopsAtTheDeadline(String query) {
    LogicalPlan plan = PLANNER.analyze(query).plan();
    Deadline soon = Deadline.after(Duration.ofMillis(50));
    assertCancelled(() -> PLANNER.run(plan, QueryContext.DEFAULT.withDeadline(soon)));
  }

  @Test
  void aDeadlineMayBeNever() {
    Deadline never = Deadline.after(ChronoUnit.FOREVER.getDuration());
    assertThat(PLANNER.analyze("TABLE t", QueryContext.DEFAULT.withDeadline(never)).isValid())
        .isTrue();
  }

  @Test
  void anInterruptStopsTheOptimizerOnItsDeepStackAndStaysSet() {
    LogicalPlan plan = PLANNER.analyze(sql("SELECT a« + (# + 1)» AS c FROM t", 5000)).plan();
    Thread caller = Thread.currentThread();
    AtomicInteger changes = new AtomicInteger();
    QueryContext interrupting =
        QueryContext.DEFAULT.withListener(
            change -> {
              if (changes.incrementAndGet() == 1) {
                caller.interrupt();
                while (!Thread.currentThread().isInterrupted()) {
                  Thread.yield();
                }
              }
            });
    try {
      assertCancelled(() -> PLANNER.optimize(plan, interrupting));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(changes.get()).isLessThan(100);
  }

  private static void assertCancelled(Runnable work) {
    assertThat(failure(work).errorClass()).isEqualTo("CANCELLED");
  }

  private static SqlException failure(Runnable work) {
    SqlException failure = catchThrowableOfType(SqlException.class, work::run);
    assertThat(failure).as("the failure").isNotNull();
    return failure;
  }
}
