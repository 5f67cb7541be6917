package dev.fixpoint.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The names that Spark gives to columns without an alias. */
class ColumnNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      bigint(a)                          | a
      string(int(a))                     | a
      double('NaN')                      | NaN
      cast(null as array<int>)           | NULL
      cast(null as int)                  | CAST(NULL AS INT)
      from_json('{}', 'map<string,int>') | entries
      variance(a)                        | variance(a)
      sum(if(a > 0, 1, 0))               | sum((IF((a > 0), 1, 0)))
      count(*) FILTER (WHERE a IS NULL)  | count(1) FILTER (WHERE (a IS NULL))
      substr('ab', t.A)                  | substr(ab, A, 2147483647)
      sqrt(-a)                           | SQRT((- a))
      a != 1 OR a = 2 OR a IN (3)        | (((NOT (a = 1)) OR (a = 2)) OR (a IN (3)))
      a NOT BETWEEN 1 AND 2              | (NOT between(a, 1, 2))
      a > 0 IS UNKNOWN                   | ((a > 0) IS NULL)
      'a' LIKE ANY ('a', 'b')            | likeany(a)
      CASE a WHEN 1 THEN 0.0000001 END   | CASE WHEN (a = 1) THEN 1E-7 END
      (a, 1)                             | named_struct(a, a, col2, 1)
      trim(LEADING 'x' FROM 'xa')        | TRIM(LEADING x FROM xa)
      position('a' IN 'ba')              | locate(a, ba, 1)
      a + DATE '2024-01-01'              | date_add(DATE '2024-01-01', a)
      a * INTERVAL 2 SECOND              | (INTERVAL '02' SECOND * a)
      current_date                       | current_date()
      (SELECT a + 1)                     | scalarsubquery(a)
      filter(array(a), x -> true)        | filter(array(a), lambdafunction(true, namedlambdavariable()))
      lag(a) OVER (ORDER BY a)           | lag(a, 1, NULL) OVER (ORDER BY a ASC NULLS FIRST ROWS BETWEEN -1 FOLLOWING AND -1 FOLLOWING)
      """)
  void name(String expression, String name) {
    LogicalPlan plan =
        Planner.builder().build().analyze("SELECT " + expression + " FROM VALUES (1) t(a)").plan();
    assertThat(plan.output().single().name()).isEqualTo(name);
  }
}
