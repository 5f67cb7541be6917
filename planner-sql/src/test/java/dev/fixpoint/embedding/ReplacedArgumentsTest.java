package dev.fixpoint.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.Planner;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After a rule has replaced a constant, a call means what it would have meant if written so. */
class ReplacedArgumentsTest {
  private static final List<Settings> SETTINGS =
      List.of(
          Settings.DEFAULT,
          Settings.DEFAULT.withAnsi(false).withZone(ZoneId.of("America/Los_Angeles")));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      try_add(a, #)    | 10     | 100      | 107    | 107
      try_divide(a, #) | 10     | 2        | 3.5    | 3.5
      round(a / 3, #)  | 10     | 1        | 2.3    | 2.3
      a % #            | 2      | 4        | 3      | 3
      date_part(#, t)  | 'YEAR' | 'DAY'    | 1      | 31
      date_format(t, #)| 'yyyy' | 'dd XXX' | 01 Z   | 31 -08:00
      """)
  void theCallFollowsItsConstant(
      String call, String before, String after, String usual, String other) {
    for (Settings settings : SETTINGS) {
      Planner planner = Planner.builder().settings(settings).build();
      LogicalPlan replaced = replace(planner, call, before, after);

      assertThat(replaced).isEqualTo(plan(planner, call.replace("#", after)));
      assertThat(planner.run(planner.optimize(replaced)).head().get(0))
          .hasToString(settings.isAnsi() ? usual : other);
    }
  }

  @Test
  void aDivisorThatBecomesZeroCanFailOnlyInAnsiMode() {
    for (Settings settings : SETTINGS) {
      Planner planner = Planner.builder().settings(settings).build();

      assertThat(plan(planner, "a % 2").canFail()).isFalse();
      assertThat(replace(planner, "a % #", "2", "0").canFail()).isEqualTo(settings.isAnsi());
    }
  }

  @Test
  void plansDifferJustWhereASettingChangesTheirMeaning() {
    List<Planner> planners =
        SETTINGS.stream().map(each -> Planner.builder().settings(each).build()).toList();

    for (String value :
        List.of("a + 1", "hour(t)", "CAST(t AS STRING)", "CAST(a AS TINYINT)", "sum(a)")) {
      assertThat(plan(planners.get(0), value)).isNotEqualTo(plan(planners.get(1), value));
    }
    for (String value : List.of("a > 1", "unix_seconds(t)", "CAST(a AS BIGINT)", "max(t)")) {
      assertThat(plan(planners.get(0), value)).isEqualTo(plan(planners.get(1), value));
    }
  }

  private static LogicalPlan replace(Planner planner, String call, String before, String after) {
    Literal old = literal(before);
    return plan(planner, call.replace("#", before))
        .transformAllExpressions(part -> part.equals(old) ? literal(after) : part);
  }

  private static Literal literal(String sql) {
    return sql.startsWith("'")
        ? Literal.of(sql.replace("'", ""))
        : Literal.of(Integer.parseInt(sql));
  }

  private static LogicalPlan plan(Planner planner, String value) {
    return planner
        .analyze(
            "SELECT " + value + " AS x FROM VALUES (7, TIMESTAMP '1970-01-01 00:00:00Z') v(a, t)")
        .plan();
  }
}
