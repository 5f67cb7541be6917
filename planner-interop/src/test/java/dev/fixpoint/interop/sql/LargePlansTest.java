package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Large plans overflow no stack, and their SQL and the memory that it takes grow in step. */
final class LargePlansTest {
  private static final Planner PLANNER =
      Planner.builder()
          .catalog(Catalogs.fromDdl("CREATE TABLE t (a INT, b INT, x DOUBLE, s STRING)"))
          .build();

  private enum Shape {
    SUM(20_000, n -> "SELECT " + repeated(n, i -> "a", " + ") + " AS total FROM t"),
    DISJUNCTION(10_000, n -> "SELECT a FROM t WHERE " + repeated(n, i -> "a < b + " + i, " OR ")),
    IN_LIST(
        20_000, n -> "SELECT a FROM t WHERE s IN (" + repeated(n, i -> "'" + i + "'", ", ") + ")"),
    QUOTIENTS(2_000, n -> "SELECT " + repeated(n, i -> "x", " / ") + " AS quotient FROM t"),
    UNION(2_000, n -> repeated(n, i -> "SELECT a + " + i + " AS c FROM t", " UNION ALL ")),
    WIDE(
        2_000,
        n ->
            "SELECT "
                + repeated(n, i -> "a + " + i + " AS c" + i, ", ")
                + " FROM t ORDER BY "
                + repeated(n, i -> "c" + i, ", ")),
    JOINS(
        1_000,
        n ->
            "SELECT t.a FROM t "
                + repeated(n, i -> "LEFT JOIN t t" + i + " ON t.a = t" + i + ".b", " ")),
    SUBQUERIES(
        500,
        n ->
            "SELECT a FROM t WHERE "
                + repeated(n, i -> "a IN (SELECT b FROM t WHERE a = " + i + ")", " AND ")),
    DOUBLING(
        200, n -> "SELECT a FROM " + "(SELECT a + a AS a FROM ".repeat(n) + "t" + ")".repeat(n)),
    NESTED_TESTS(
        40,
        n ->
            "SELECT a FROM t WHERE "
                + "(a, b) NOT IN (SELECT a, b FROM t WHERE ".repeat(n)
                + "true"
                + ")".repeat(n)),
    CTES(
        300,
        n ->
            "WITH c0 AS (TABLE t), "
                + repeated(
                    n,
                    i ->
                        "c"
                            + (i + 1)
                            + " AS (SELECT p.* FROM c"
                            + i
                            + " p JOIN c"
                            + i
                            + " q USING (a))",
                    ", ")
                + " TABLE c"
                + n);

    private final int size;
    private final IntFunction<String> query;

    Shape(int size, IntFunction<String> query) {
      this.size = size;
      this.query = query;
    }
  }

  private record Cost(long characters, long bytes) {}

  @ParameterizedTest
  @EnumSource
  void growsInStep(Shape shape) {
    LogicalPlan small = PLANNER.analyze(shape.query.apply(shape.size / 2)).plan();
    LogicalPlan large = PLANNER.analyze(shape.query.apply(shape.size)).plan();
    for (SqlDialect dialect :
        List.of(SqlDialect.spark(), SqlDialect.duckdb(), SqlDialect.postgres())) {
      assertThat(dialect.write(large)).contains("SELECT");
      Cost half = costOf(small, dialect);
      Cost whole = costOf(large, dialect);
      assertThat(whole.characters()).as("%s characters", dialect).isLessThan(3 * half.characters());
      assertThat(whole.bytes()).as("%s bytes", dialect).isLessThan(3 * half.bytes());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sqrt(#)",
        "pow(#, x)",
        "length(substring(s, #)) / x",
        "pmod(#, x)",
        "sqrt(# + m)"
      })
  void anArgumentThatASpellingRepeatsIsWrittenOnce(String call) {
    String nested =
        Array.fill(40, call).foldLeft("m", (inner, around) -> around.replace("#", inner));
    LogicalPlan plan =
        PLANNER
            .analyze(
                "SELECT " + nested + " AS r FROM (SELECT s, x, max(x) AS m FROM t GROUP BY s, x)")
            .plan();
    assertThat(SqlDialect.duckdb().write(plan).length()).isLessThan(200_000);
    assertThat(SqlDialect.postgres().write(plan).length()).isLessThan(200_000);
  }

  @Test
  void writingStopsAtTheDeadlineAndOnAnInterrupt() {
    LogicalPlan plan = PLANNER.analyze("SELECT a + 1 FROM t").plan();
    assertThatThrownBy(() -> SqlDialect.spark().write(plan, Deadline.after(Duration.ZERO)))
        .hasMessageContaining("CANCELLED");
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> SqlDialect.postgres().write(plan)).hasMessageContaining("CANCELLED");
    } finally {
      Thread.interrupted();
    }
  }

  @Test
  void textBeyondTheLimitIsRefused() {
    String literal = "'" + "x".repeat(1 << 20) + "'";
    LogicalPlan one = PLANNER.analyze("SELECT " + literal + " AS s FROM t").plan();
    Expression text = ((Project) one).items().head().expression();
    LogicalPlan many = new Filter(Expressions.in(text, Array.fill(40, text)), one);
    assertThatThrownBy(() -> SqlDialect.duckdb().write(many))
        .hasMessageContaining("LIMIT_EXCEEDED");
  }

  private static Cost costOf(LogicalPlan plan, SqlDialect dialect) {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    return DeepStack.call(
        () -> {
          long before = threads.getCurrentThreadAllocatedBytes();
          int characters = dialect.write(plan).length();
          return new Cost(characters, threads.getCurrentThreadAllocatedBytes() - before);
        });
  }

  private static String repeated(int count, IntFunction<String> part, String separator) {
    return Array.tabulate(count, part::apply).mkString(separator);
  }
}
