package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every comparison with every constant near an edge, where a rule could be off by one. */
class ComparisonsTest {
  private static final Array<String> OPERATORS = Array.of("=", "<>", "<", "<=", ">", ">=", "<=>");

  private final Session session = Planner.builder().build().newSession();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TINYINT       | INT           | -128 -127 0 126 127           | -129 -128 0 127 128
          TINYINT       | DECIMAL(5, 1) | -128 -1 0 1 127               | -128.5 -127.5 -0.5 0 0.5 126.5 127.5
          INT           | DOUBLE        | -2147483648 0 2147483647      | NaN Infinity -Infinity -0.0 2147483646.5 -2147483648.5
          BIGINT        | DOUBLE        | 9007199254740992 9007199254740993 | 9007199254740992
          DECIMAL(2, 1) | DECIMAL(4, 2) | -9.9 -0.1 0 0.1 9.9           | -9.95 -9.9 -0.05 0.05 0.1 9.85 9.95
          FLOAT         | DOUBLE        | NaN Infinity -Infinity -0.0 0.1 3.4028235e38 1.4e-45 | NaN Infinity 0.0 0.1 1e39 -1e39 1e-50 -1e-50
          DATE          | TIMESTAMP     | 1969-12-31 1970-01-01         | 1969-12-31 1969-12-31T00:00:00.000001 1970-01-01
          DATE          | TIMESTAMP_NTZ | 1969-12-31 1970-01-01         | 1969-12-31T23:59:59 1970-01-01
          TIMESTAMP     | DATE          | 1969-12-31T23:59:59.999999 1970-01-01 1970-01-02 | 1969-12-31 1970-01-01 9999-12-31
          TIMESTAMP_NTZ | DATE          | 1969-12-31T23:59:59.999999 1970-01-01 1970-01-02 | 1969-12-31 1970-01-01 0001-01-01
          """)
  void throughACast(String from, String to, String values, String constants) {
    createTable(from, values);
    Array<String> typed = wordsOf(constants).map(constant -> cast(constant, to));
    String value = "CAST(v AS " + to + ")";
    Array<String> tests =
        OPERATORS
            .flatMap(operator -> typed.map(constant -> value + operator + constant))
            .append(value + typed.mkString(" IN (", ", ", ")"));

    assertSameRows(tests.mkString("SELECT ", ", ", " FROM t"));
  }

  @Test
  void besideEachOtherComparison() {
    createTable("DOUBLE", "0 1 1.5 2 3 NaN");
    Array<String> tests =
        OPERATORS
            .flatMap(operator -> Array.of("1e0", "2e0").map(constant -> "v " + operator + constant))
            .appendAll(Array.of("v IN (1, 2)", "v NOT IN (1, 2)", "v IS NULL", "v IS NOT NULL"));

    assertSameRowsForEachPair(tests, "t");
  }

  @Test
  void besideEachOtherComparisonOfTwoColumns() {
    createTable("INT", "1 2");

    assertSameRowsForEachPair(
        OPERATORS.flatMap(operator -> Array.of("l" + operator + "r", "r" + operator + "l")),
        "(SELECT t.v AS l, other.v AS r FROM t, t other LIMIT 9)");
  }

  private void assertSameRowsForEachPair(Array<String> tests, String from) {
    for (String first : tests) {
      for (String second : tests) {
        assertSameRows("SELECT * FROM " + from + " WHERE " + first + " AND " + second);
      }
    }
  }

  private void createTable(String type, String values) {
    session.execute(
        wordsOf(values)
            .map(value -> cast(value, type))
            .mkString("CREATE TABLE t AS SELECT * FROM VALUES ", ", ", ", NULL AS given (v)"));
  }

  private void assertSameRows(String sql) {
    Query query = session.execute(sql).single();

    assertThat(query.rows())
        .as("%s%n%s", sql, query.optimized())
        .containsExactlyElementsOf(session.planner().run(query.analyzed()));
  }

  private static Array<String> wordsOf(String text) {
    return Array.of(text.split(" ", -1));
  }

  private static String cast(String text, String type) {
    return "CAST('" + text + "' AS " + type + ")";
  }
}
