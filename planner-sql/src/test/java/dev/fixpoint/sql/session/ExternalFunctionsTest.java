package dev.fixpoint.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExternalFunctionsTest {
  private static final String SET_UP =
      "CREATE TABLE t (k INT, s STRING); ADD JAR hdfs:///a.jar; CREATE TEMPORARY FUNCTION f AS 'a.F';"
          + " CREATE FUNCTION g AS 'a.G' USING JAR 'a.jar', FILE 'b';";

  private final Session session = Planner.builder().build().newSessionWithoutRows();

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
      f(s), f(s)['x'].y, f(k) + 1, coalesce(f(s), 1) FROM t                   ; unknown unknown unknown unknown
      length(f(s)), upper(g(s)), CAST(f() AS DATE), f(s) LIKE 'a%' FROM t     ; int string date boolean
      k FROM t WHERE f(s) AND NOT g(k) OR f(s) IN (1, 2)                      ; int
      k, f(s), sum(g(k)), count(DISTINCT f(s)) FROM t GROUP BY k HAVING f(k)  ; int unknown unknown bigint
      f(k) OVER (ORDER BY f(s) RANGE 1 PRECEDING) FROM t                      ; unknown
      a, c, d FROM t LATERAL VIEW f(s) v AS a, b LATERAL VIEW explode(g(s)) w AS c, d ; unknown unknown unknown
      f(s) AS (a, b) FROM t                                                   ; unknown unknown
      * FROM f(1) x(a, b)                                                     ; unknown unknown
      TRANSFORM (k, s) USING 'cat' FROM t                                     ; string string
      TRANSFORM (*) ROW FORMAT DELIMITED MAP KEYS TERMINATED BY ':' USING 'cat' AS (a INT, b) FROM t SORT BY a ; int string
      * FROM (FROM t MAP k, map(k, s) USING 'cat' AS a DATE ROW FORMAT SERDE 'a.S' RECORDREADER 'a.R') ; date
      transform(f(s), x -> x + 1), filter(array(1), x -> f(x)) FROM t         ; array<unknown> array<int>
      aggregate(f(s), 0, (sum, x) -> sum + x), size(f(s)) FROM t              ; int int
      * FROM (SELECT f(s) AS p, k FROM t) PIVOT (sum(k) FOR p IN ('a'))       ; bigint
      """)
  void aResultOfUnknownTypeFitsAnywhere(String select, String types) {
    Query query = session.execute(SET_UP + "SELECT " + select).last();
    assertThat(query.optimized().output().map(Column::type).mkString(" ")).isEqualTo(types);
  }

  @Test
  void otherFaultsAreStillFound() {
    session.execute(SET_UP);
    assertThat(failure(session, "SELECT f(nope) FROM t")).isEqualTo("UNRESOLVED_COLUMN");
    assertThat(failure(session, "SELECT s, f(k) FROM t GROUP BY k"))
        .isEqualTo("MISSING_AGGREGATION");
    assertThat(failure(session, "CREATE FUNCTION g AS 'b.G'")).isEqualTo("ROUTINE_ALREADY_EXISTS");
    assertThat(failure(session, "DROP FUNCTION g; SELECT g(1)")).isEqualTo("UNRESOLVED_ROUTINE");
  }

  @Test
  void aDeclaredFunctionServesViewsAndMayBeCreatedAgain() {
    session.declareFunction("h");
    session.declareFunction("udfs.h");
    String script =
        "CREATE VIEW v AS SELECT h(1) AS a, udfs.h(2) AS b; CREATE TEMPORARY FUNCTION h AS 'a.H'; TABLE v";
    assertThat(session.execute(script).last().analyzed().output()).hasSize(2);
  }

  @Test
  void aSessionWithRowsRefusesAScript() {
    assertThat(
            failure(
                Planner.builder().build().newSession(),
                SET_UP + "SELECT TRANSFORM (k) USING 'cat' FROM t"))
        .isEqualTo("UNSUPPORTED_FEATURE");
  }

  @Test
  void aSessionWithRowsRefusesACallEvenIfItsValueIsNotNeeded() {
    assertThat(
            failure(
                Planner.builder().build().newSession(),
                SET_UP + "SELECT count(*) FROM (SELECT f(s) FROM t)"))
        .isEqualTo("UNSUPPORTED_FEATURE");
  }

  private static String failure(Session session, String script) {
    return catchThrowableOfType(SqlException.class, () -> session.execute(script)).errorClass();
  }
}
