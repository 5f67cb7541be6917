package dev.fixpoint.interop;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.interop.substrait.SubstraitWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An engine's function that has a built-in's name is never taken for that built-in. */
class HiddenBuiltinTest {
  private static final String QUERY =
      "SELECT s FROM VALUES ('ABc'), ('abc') t(s) WHERE startswith(s, 'ab') AND NOT s LIKE 'ab%'";

  private final Planner planner =
      Planner.builder()
          .function(
              ScalarFunction.named("startswith")
                  .strict()
                  .total()
                  .overload(
                      STRING,
                      STRING,
                      BOOLEAN,
                      (String text, String start) ->
                          text.regionMatches(true, 0, start, 0, start.length())))
          .function(
              AggregateFunction.named("max").reduction(BIGINT, (Long a, Long b) -> Math.min(a, b)))
          .build();

  private LogicalPlan optimized(String sql) {
    return planner.optimize(planner.analyze(sql).plan());
  }

  @Test
  void theOptimizerKeepsTheTwoApart() {
    assertThat(planner.run(optimized(QUERY))).containsExactly(List.of("ABc"));
  }

  @ParameterizedTest
  @ValueSource(strings = {QUERY, "SELECT max(a) FROM VALUES (1L), (2L) t(a)"})
  void noWriterEmitsTheBuiltIn(String sql) {
    LogicalPlan plan = optimized(sql);
    for (SqlDialect dialect :
        List.of(SqlDialect.spark(), SqlDialect.duckdb(), SqlDialect.postgres())) {
      assertThatThrownBy(() -> dialect.write(plan)).hasMessageContaining("UNSUPPORTED_FEATURE");
    }
    assertThatThrownBy(() -> SubstraitWriter.of(planner).write(plan))
        .hasMessageContaining("the engine's own function");
  }

  @Test
  void aSpellingGoesToTheEnginesFunctionAlone() {
    String sql =
        SqlDialect.spark().withSpelling("startswith", "blind($1, $2)").write(optimized(QUERY));
    assertThat(sql).containsOnlyOnce("blind(").containsOnlyOnce("startswith(");
  }
}
