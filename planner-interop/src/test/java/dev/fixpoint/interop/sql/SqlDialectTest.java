package dev.fixpoint.interop.sql;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a user can add to a dialect, and what is refused. */
final class SqlDialectTest {
  @Test
  void aLimitThatIsAParameterIsNeverDropped() {
    LogicalPlan plan =
        Planner.builder().build().describe("SELECT id FROM range(9) LIMIT :n").plan();

    assertThatThrownBy(() -> SqlDialect.spark().write(plan))
        .hasMessageContaining("UNSUPPORTED_FEATURE");
  }

  private static final Planner PLANNER =
      Planner.builder()
          .catalog(
              Catalogs.fromDdl("CREATE TABLE t (a BIGINT, b BIGINT, `My Name` STRING, c BOOLEAN)"))
          .function(
              ScalarFunction.named("twice").strict().overload(BIGINT, BIGINT, (Long x) -> 2 * x))
          .build();

  private static String write(SqlDialect dialect, String sql) {
    return dialect.write(PLANNER.analyze(sql).plan()).replaceAll("\\s+", " ");
  }

  private static void assertRefused(SqlDialect dialect, String sql, String construct) {
    assertThatThrownBy(() -> write(dialect, sql))
        .isInstanceOfSatisfying(
            SqlException.class, e -> assertThat(e.errorClass()).isEqualTo("UNSUPPORTED_FEATURE"))
        .hasMessageContaining(construct)
        .hasMessageContaining(dialect.name());
  }

  @Test
  void aUsersFunctionIsRefusedUntilItIsSpelled() {
    for (SqlDialect dialect :
        List.of(SqlDialect.spark(), SqlDialect.duckdb(), SqlDialect.postgres())) {
      assertThat(write(dialect.withSpelling("twice", "2 * $1"), "SELECT twice(a) AS x FROM t"))
          .startsWith("SELECT 2 * a AS x");
      assertRefused(dialect, "SELECT twice(a) FROM t", "twice(bigint)");
    }
  }

  @Test
  void aTemplateGetsTheParenthesesThatItNeeds() {
    Map<String, String> expected =
        Map.of(
            "$1 * 2", "a - (a + b) * 2",
            "$1 + $1", "a - (a + b + (a + b))",
            "f($1, '$1')", "a - f(a + b, '$1')",
            "-$1", "a - -(a + b)",
            "$1 << 1", "a - ((a + b) << 1)",
            "$1::$T", "a - ((a + b)::BIGINT)",
            "CASE WHEN $1 BETWEEN 1 AND $1 THEN $1 END",
                "a - CASE WHEN a + b BETWEEN 1 AND a + b THEN a + b END",
            "($1).doubled", "a - (a + b).doubled");
    expected.forEach(
        (template, sql) ->
            assertThat(
                    write(
                        SqlDialect.duckdb().withSpelling("twice", template),
                        "SELECT a - twice(a + b) AS x FROM t"))
                .isEqualTo("SELECT " + sql + " AS x FROM t"));
  }

  @Test
  void aFaultyTemplateIsRefused() {
    assertThatThrownBy(() -> SqlDialect.spark().withSpelling("twice", "f($1"))
        .isInstanceOf(IllegalArgumentException.class);
    assertRefused(
        SqlDialect.spark().withSpelling("twice", "f($1, $2)"),
        "SELECT twice(a) FROM t",
        "twice(bigint)");
    assertRefused(
        SqlDialect.spark().withSpelling("sum", "total($1)"), "SELECT sum(a) FROM t", "no braces");
  }

  @Test
  void anAggregatesClausesGoByItsBraces() {
    SqlDialect dialect = SqlDialect.duckdb().withSpelling("sum", "CAST(total{$1} AS $T)");
    assertThat(write(dialect, "SELECT sum(DISTINCT a) FILTER (WHERE c) AS x FROM t"))
        .isEqualTo("SELECT CAST(total(DISTINCT a) FILTER (WHERE c) AS BIGINT) AS x FROM t");
  }

  @Test
  void aSpellingForSomeTypesLeavesTheOthers() {
    SqlDialect dialect =
        SqlDialect.duckdb()
            .withSpelling("=", (types, result) -> types.head().equals(STRING), "same($1, $2)");
    assertThat(write(dialect, "SELECT a FROM t WHERE a = b AND 'x' = 'y'"))
        .endsWith("WHERE a = b AND same('x', 'y')");
    assertThat(write(dialect, "SELECT a FROM t WHERE 'x' != 'y'"))
        .endsWith("WHERE NOT same('x', 'y')");
  }

  @Test
  void aSpellingCanBeTakenAway() {
    assertRefused(
        SqlDialect.spark().withoutSpelling("upper"), "SELECT upper('a')", "upper(string)");
    assertRefused(
        SqlDialect.spark().withoutSpelling("like"),
        "SELECT 'a' NOT LIKE 'b'",
        "like(string, string)");
  }

  @Test
  void aNewDialectStartsFromTheStandard() {
    SqlDialect dialect =
        SqlDialect.standard()
            .named("mine")
            .withIdentifierQuote('`')
            .withTableNames(name -> Array.of("Lake", name.name()))
            .withType(BIGINT, type -> "INT64")
            .withLiteral(BOOLEAN, value -> "(1 = " + ((Boolean) value ? 1 : 0) + ")")
            .withSpelling("LIMIT", "LIMIT $1");
    assertThat(write(dialect, "SELECT `My Name`, 1L AS one, true AS yes FROM t LIMIT 3"))
        .isEqualTo(
            "SELECT t.`My Name`, CAST(1 AS INT64) AS one, (1 = 1) AS yes FROM `Lake`.t AS t LIMIT 3");
    assertRefused(dialect, "SELECT a / b FROM t", "double");
  }

  @Test
  void theStandardDialectRuns() throws SQLException {
    Session session = Fixture.session();
    JdbcEngine duckDb = JdbcEngine.duckDb();
    Fixture.tables(session).forEach(duckDb::load);
    LogicalPlan plan =
        session
            .execute(
                "SELECT boss, sum(id) + 1 FROM emp WHERE dept IN (SELECT id FROM dept) GROUP BY boss ORDER BY 1 LIMIT 1 OFFSET 1")
            .head()
            .optimized();
    assertThat(new JdbcEngine(SqlDialect.standard(), duckDb.connection()).run(plan).rows())
        .containsExactly(List.of("1", "6"));
    duckDb.close();
  }

  @Test
  void textThatAnEngineWouldChangeIsRefused() {
    assertRefused(SqlDialect.spark(), "SELECT 1 AS `${env:HOME}`", "the name");
    assertRefused(SqlDialect.duckdb(), "SELECT 1 AS ``", "the name");
    assertRefused(SqlDialect.postgres(), "SELECT '\uD800' AS half", "string value");
  }

  @Test
  void aPlanMustBeAnalyzedAndHaveItsParameters() {
    assertThatThrownBy(() -> SqlDialect.spark().write(PLANNER.parse("SELECT a FROM t")))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(
            () -> SqlDialect.spark().write(PLANNER.describe("SELECT a FROM t WHERE a = :n").plan()))
        .hasMessageContaining("the parameter :n");
  }
}
