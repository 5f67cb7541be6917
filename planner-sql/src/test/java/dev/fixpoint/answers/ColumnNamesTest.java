package dev.fixpoint.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The calls and casts whose column is not named by their text, as in Spark. */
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
      """)
  void name(String expression, String name) {
    LogicalPlan plan =
        Planner.builder().build().analyze("SELECT " + expression + " FROM VALUES (1) t(a)").plan();
    assertThat(plan.output().single().name()).isEqualTo(name);
  }
}
