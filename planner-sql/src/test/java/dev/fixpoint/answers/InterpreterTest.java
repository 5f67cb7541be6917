package dev.fixpoint.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the answer tables cannot show: the interpreter's settings, and what it leaves unevaluated.
 */
class InterpreterTest {
  private final Planner planner = Planner.builder().build();

  @Test
  void clockShowsTheStartOfTheQueryToTheMicrosecond() {
    Interpreter interpreter =
        Interpreter.create().withQueryStart(Instant.parse("2024-02-29T23:59:58.123456789Z"));
    assertThat(rows(interpreter, "SELECT now(), current_date, current_time(1), date('tomorrow')"))
        .isEqualTo("[2024-02-29T23:59:58.123456Z, 2024-02-29, 23:59:58.100, 2024-03-01]");
  }

  @Test
  void eachRunDrawsFromItsOwnGenerator() {
    Interpreter interpreter = Interpreter.create().withRandom(() -> new Random(3));
    Random expected = new Random(3);
    String draws = "[" + expected.nextDouble() + "] [" + expected.nextDouble() + "]";
    assertThat(rows(interpreter, "SELECT rand() FROM range(2)")).isEqualTo(draws);
    assertThat(rows(interpreter, "SELECT rand() FROM range(2)")).isEqualTo(draws);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM range(1000000000000)",
        "SELECT id FROM range(1000000000000) WHERE id < 0",
        "SELECT 1 FROM range(1000000) a JOIN range(1000000) b ON a.id + b.id < 0",
        "SELECT sum(id) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM range(300000)"
      })
  void deadlineStopsALongRun(String sql) {
    LogicalPlan plan = planner.analyze(sql).plan();
    Interpreter interpreter =
        Interpreter.create().withDeadline(Deadline.after(Duration.ofMillis(50)));
    assertThat(catchThrowableOfType(SqlException.class, () -> interpreter.run(plan)).errorClass())
        .isEqualTo("CANCELLED");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1 div (1 - id) FROM range(2) LIMIT 1",
        "SELECT 1 FROM range(2) WHERE id > 0 AND 1 div id = 1",
        "SELECT 1 FROM range(2) a JOIN range(1, 2) b ON a.id > 0 AND 1 div a.id = b.id",
        "SELECT sum(1 div id) FILTER (WHERE id > 0) FROM range(2)",
        "SELECT 1 WHERE EXISTS (SELECT 1 div (1 - id) FROM range(2))",
        "SELECT if(id = 0, 1, (SELECT id FROM range(2))) FROM range(1)",
        "WITH unused AS (SELECT 1 div 0) SELECT 1"
      })
  void expressionIsEvaluatedOnlyForTheRowsThatReachIt(String sql) {
    assertThat(rows(Interpreter.create(), sql)).isEqualTo("[1]");
  }

  private String rows(Interpreter interpreter, String sql) {
    return interpreter.run(planner.analyze(sql).plan()).mkString(" ");
  }
}
