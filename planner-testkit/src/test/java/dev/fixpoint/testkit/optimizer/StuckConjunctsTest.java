package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The check is run on analyzed plans here, in which nothing has moved yet. */
class StuckConjunctsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t JOIN u ON a = x AND b > 1 WHERE y > 1 AND b < y                         | 2
          t LEFT JOIN u ON a = x AND y > 1 WHERE b > 1                              | 2
          t LEFT JOIN u ON a = x AND b > 1 WHERE y IS NULL                          | 0
          t RIGHT JOIN u ON a = x AND b > 1 WHERE y > 1                             | 2
          t FULL JOIN u ON a = x AND b > 1 WHERE y IS NULL                          | 0
          t LEFT ANTI JOIN u ON a = x AND b > 1 AND y > 1                           | 1
          (SELECT a AS c, count(*) AS n FROM t, u GROUP BY a) WHERE c > 1 AND n > 1 | 1
          (SELECT a FROM t, u LIMIT 1) WHERE a > 1                                  | 0
          t, u WHERE a > rand() AND b > 1                                           | 0
          """)
  void findsWhatCouldPassAJoin(String from, int count) {
    Session session = Planner.builder().build().newSession();
    session.execute("CREATE TABLE t (a INT, b INT); CREATE TABLE u (x INT, y INT)");

    assertThat(StuckConjuncts.in(session.execute("SELECT * FROM " + from).single().analyzed()))
        .hasSize(count);
  }
}
