package dev.fixpoint.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionsAndVariablesTest {
  private static final String TABLE =
      "CREATE TABLE t (a INT, secret INT); INSERT INTO t VALUES (1, 7), (2, 8);";

  private final Session session = Planner.builder().build().newSession();

  private String rows(String script) {
    return session.execute(script).last().rows().mkString(" ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>>",
      quoteCharacter = '"',
      textBlock =
          """
      CREATE FUNCTION f(x DOUBLE) RETURN x - x; SELECT max(z) FROM (SELECT abs(f(rand())) z FROM t) =>> [0.0]
      CREATE FUNCTION f(x DOUBLE) RETURN array_distinct(transform(array(1, 2), i -> x)); SELECT size(f(rand())) =>> [1]
      CREATE FUNCTION f(x DOUBLE) RETURN SELECT max(x) FROM t; SELECT count(DISTINCT z) FROM (SELECT f(rand()) z FROM t) =>> [2]
      CREATE FUNCTION f(x DOUBLE) RETURNS TABLE RETURN SELECT x FROM t; SELECT count(DISTINCT x) FROM f(rand()) =>> [1]
      CREATE FUNCTION f(a INT) RETURN SELECT max(a) + f.a FROM t; SELECT f(10) =>> [12]
      CREATE FUNCTION f() RETURN (SELECT 1) UNION SELECT 1; CREATE FUNCTION g() RETURN (SELECT 1) + f(); SELECT g() =>> [2]
      CREATE FUNCTION abs(x INT) RETURN 100; SELECT abs(-1), default.abs(-1) =>> [1, 100]
      CREATE FUNCTION f() RETURN 1; CREATE TEMP FUNCTION f() RETURN 2; SELECT f(), default.f() =>> [2, 1]
      DECLARE a = 5; SELECT a, session.a FROM t WHERE secret = 7 =>> [1, 5]
      DECLARE x, y INT = 1; SET VAR y = 2; SET VAR x = y, y = x; SELECT x, y =>> [2, 1]
      DECLARE x = 1; SET VAR (x) = (SELECT a FROM t WHERE false); SELECT x =>> [null]
      DECLARE x = 1; SET VAR x = 2; SET VAR x = DEFAULT; SELECT x =>> [1]
      DECLARE x = 1; CREATE TEMP VIEW v AS SELECT x; SET VAR x = 2; TABLE v =>> [2]
      DECLARE n = 'u'; CREATE TABLE IDENTIFIER(n || '2') AS SELECT 3; TABLE u2 =>> [3]
      CREATE TABLE identifier (a INT); SELECT count(*) FROM identifier =>> [0]
      """)
  void gives(String script, String rows) {
    assertThat(rows(TABLE + script)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>>",
      quoteCharacter = '"',
      textBlock =
          """
      CREATE FUNCTION f() RETURN 1; CREATE FUNCTION f() RETURN 2 =>> ROUTINE_ALREADY_EXISTS
      CREATE FUNCTION f() RETURN 1; CREATE FUNCTION g() RETURN f(); CREATE OR REPLACE FUNCTION f() RETURN g() =>> CYCLIC_FUNCTION_REFERENCE
      CREATE FUNCTION f(x INT) RETURN count(1) =>> USER_DEFINED_FUNCTIONS
      CREATE FUNCTION f(x INT) RETURNS NULL ON NULL INPUT RETURN 1 =>> UNSUPPORTED_FEATURE
      CREATE TEMP FUNCTION f() RETURN 1; CREATE VIEW v AS SELECT f() AS a =>> INVALID_TEMP_OBJ_REFERENCE
      DECLARE x = 1; CREATE FUNCTION f() RETURN x =>> INVALID_TEMP_OBJ_REFERENCE
      CREATE FUNCTION f() RETURN 1; DROP FUNCTION f; SELECT f() =>> UNRESOLVED_ROUTINE
      DECLARE x = 1; SET VAR (x) = (SELECT a FROM t) =>> ROW_SUBQUERY_TOO_MANY_ROWS
      DECLARE x = 1; SET x = 2 =>> UNSUPPORTED_FEATURE
      DECLARE x = 't; DROP TABLE t'; SELECT * FROM IDENTIFIER(x) =>> PARSE_SYNTAX_ERROR
      SELECT (SELECT sum(sum(a))) FROM t =>> NESTED_AGGREGATE_FUNCTION
      SELECT /*+ broadcast(t)(t) */ 1 =>> PARSE_SYNTAX_ERROR
      """)
  void fails(String script, String errorClass) {
    assertThatThrownBy(() -> session.execute(TABLE + script))
        .isInstanceOfSatisfying(
            SqlException.class, e -> assertThat(e.errorClass()).startsWith(errorClass));
  }

  @Test
  void nestedCallsGrowLinearly() {
    session.execute("CREATE FUNCTION twice(x BIGINT) RETURN x + x");
    assertThat(rows("SELECT " + "twice(".repeat(40) + "1" + ")".repeat(40)))
        .isEqualTo("[" + (1L << 40) + "]");
  }

  @Test
  void functionsThatDoubleRunOutOfBudget() {
    MemoryCatalog catalog = new MemoryCatalog();
    for (int i = 0; i < 40; i++) {
      catalog.putFunction(function("f" + i, i == 0 ? "x" : "f%d(x) + f%<d(x)".formatted(i - 1)));
    }
    assertThat(faultOf(catalog, "SELECT f39(1)")).isEqualTo("LIMIT_EXCEEDED");
  }

  @Test
  void cycleInACatalogIsReported() {
    MemoryCatalog catalog =
        new MemoryCatalog().putFunction(function("f", "g(x)")).putFunction(function("g", "f(x)"));
    assertThat(faultOf(catalog, "SELECT f(1)")).isEqualTo("CYCLIC_FUNCTION_REFERENCE");
  }

  @Test
  void sessionCannotHideAFunctionOfTheEngine() {
    Session other =
        Planner.builder()
            .catalog(new MemoryCatalog().putFunction(function("f", "x")))
            .build()
            .newSession();
    assertThatThrownBy(() -> other.execute("CREATE OR REPLACE FUNCTION f(x INT) RETURN 0"))
        .hasMessageContaining("UNSUPPORTED_FEATURE");
  }

  @Test
  void bodyReadsWithTheRightsOfItsCaller() {
    Planner planner =
        Planner.builder()
            .catalog(Catalogs.fromDdl(TABLE))
            .catalog(new MemoryCatalog().putFunction(function("peek", "SELECT max(secret) FROM t")))
            .accessControl(
                access -> access.view().isDefined() || !access.columns().contains("secret"))
            .build();
    assertThat(planner.analyze("SELECT peek(1)").diagnostics().head().errorClass())
        .isEqualTo("ACCESS_DENIED");
  }

  @Test
  void variableFromRowsThatAreNotComputedIsAParameter() {
    Query query =
        Planner.builder()
            .build()
            .newSessionWithoutRows()
            .execute(
                TABLE
                    + "DECLARE m INT; SET VAR m = (SELECT max(a) FROM t); SELECT a FROM t WHERE a = m")
            .last();
    assertThat(query.optimized().explain()).contains(":m");
  }

  @Test
  void positionalParametersKeepTheirOrderAroundIdentifier() {
    Planner planner = Planner.builder().catalog(Catalogs.fromDdl(TABLE)).build();
    QueryContext context =
        QueryContext.DEFAULT.withParameters(Literal.of(10), Literal.of("t"), Literal.of(2));
    Analysis analysis = planner.analyze("SELECT a + ? FROM IDENTIFIER(?) WHERE a = ?", context);
    assertThat(planner.run(analysis.plan()).mkString()).isEqualTo("[12]");
  }

  private static StoredFunction function(String name, String sql) {
    return StoredFunction.scalar(
        TableName.of(name),
        Array.of(StoredFunction.Input.of("x", DataTypes.INT)),
        DataTypes.INT,
        sql);
  }

  private static String faultOf(Catalog catalog, String sql) {
    return Planner.builder()
        .catalog(catalog)
        .build()
        .analyze(sql)
        .diagnostics()
        .head()
        .errorClass();
  }
}
