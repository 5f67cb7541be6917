package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.physical.EquiJoin;
import dev.fixpoint.physical.LowerDistinctAggregates;
import dev.fixpoint.physical.RowOrder;
import dev.fixpoint.physical.SplitAggregate;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.RuleAssertions;
import io.vavr.collection.Array;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PhysicalTest {
  private static final Planner PLANNER =
      Planner.builder()
          .catalog(
              Catalogs.fromDdl(
                  """
                  CREATE TABLE t (k INT, a INT, b STRING, m DECIMAL(18, 2));
                  CREATE TABLE u (x INT, y STRING);
                  INSERT INTO t VALUES (1, 1, 'p', 0.01), (1, 1, 'q', 0.01), (1, 2, NULL, 0),
                    (2, NULL, 'p', NULL), (NULL, 5, 'r', -9999999999999999.99), (NULL, 5, 'r', -0.02)"""))
          .build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x = a AND b <=> y AND k > x        | a#1 x#4 false, b#2 y#5 true | (k#0 > x#4)
          a = 1 AND k = a AND a + x = 2      | ''                          | ((a#1 = 1) AND (k#0 = a#1) AND ((a#1 + x#4) = 2))
          a <> x AND 6 % a = x AND k = x     | k#0 x#4 false               | ((NOT (a#1 = x#4)) AND ((6 % a#1) = x#4))
          a + 1 = x                          | (a#1 + 1) x#4 false         | true
          """)
  void aJoinHasKeysAndARemainder(String condition, String keys, String remainder) {
    EquiJoin join =
        EquiJoin.of(plan("SELECT * FROM t JOIN u ON " + condition).collect(Join.class).head());
    assertThat(
            join.keys()
                .map(key -> key.left() + " " + key.right() + " " + key.nullSafe())
                .mkString(", "))
        .isEqualTo(keys);
    assertThat(join.remainder()).hasToString(remainder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT a AS n, b FROM (TABLE t ORDER BY a DESC, k, b LIMIT 3) WHERE k > 0 | n#4 DESC
          SELECT a + 1 AS n, b FROM (TABLE t ORDER BY a + 1, b)                     | n#4 ASC, b#2 ASC
          SELECT * FROM t ORDER BY rand(), a                                        | ''
          SELECT * FROM (TABLE t ORDER BY a), u                                     | ''
          """)
  void rowsHaveTheOrderThatTheirColumnsStillShow(String sql, String order) {
    assertThat(RowOrder.of(plan(sql)).mkString(", ")).isEqualTo(order);
  }

  @ParameterizedTest
  @ValueSource(strings = {"GROUP BY k", "", "WHERE a > 9", "GROUP BY k % 2"})
  void aSplitAggregateMergesThePartsOfItsInput(String ending) {
    String calls =
        "count(*), count(b) FILTER (WHERE a < 2), sum(a), sum(m), avg(a), avg(m), min(b), bool_or(a > 1)";
    LogicalPlan plan = plan("SELECT " + calls + " FROM t " + ending);
    Aggregate whole = plan.collect(Aggregate.class).head();
    ColumnIds ids = new ColumnIds(1000);
    SplitAggregate split = SplitAggregate.of(whole, ids).get();
    Aggregate partial = split.partial();
    Array<Array<Expression>> partialRows =
        Array.of(new Limit(2, 0, whole.child()), new Limit(Limit.ALL, 2, whole.child()))
            .flatMap(part -> PLANNER.run(partial.withChild(part)))
            .map(
                row ->
                    partial
                        .output()
                        .zipWithIndex((column, i) -> new Literal(row.get(i), column.type())));
    assertThat(PLANNER.run(split.finalOver(Values.of(partial.output(), partialRows))))
        .containsExactlyInAnyOrderElementsOf(PLANNER.run(whole));
  }

  @Test
  void anAggregateWithoutPartialResultsIsNotSplit() {
    for (String call : List.of("count(DISTINCT a)", "median(a)")) {
      Aggregate whole = plan("SELECT " + call + " FROM t").collect(Aggregate.class).head();
      assertThat(SplitAggregate.of(whole, new ColumnIds(1000))).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"GROUP BY k", "", "WHERE a > 9"})
  void loweringLeavesNoDistinct(String ending) {
    String calls =
        "count(DISTINCT a), sum(DISTINCT a), count(DISTINCT a, b), count(*), max(m), "
            + "sum(DISTINCT 6 / (a - 1)) FILTER (WHERE a > 1), percentile(DISTINCT a, 0.5)";
    LogicalPlan plan = plan("SELECT " + calls + " FROM t " + ending);
    LogicalPlan lowered =
        Optimizer.standard().withRule(Phase.LATE, new LowerDistinctAggregates()).optimize(plan);
    assertThat(lowered.collect(Aggregate.class).flatMap(Aggregate::aggregates))
        .noneMatch(entry -> ((AggregateCall) entry.expression()).isDistinct());
    assertThat(PlanInvariants.violations(lowered)).isEmpty();
    assertThat(PLANNER.run(lowered)).containsExactlyInAnyOrderElementsOf(PLANNER.run(plan));
  }

  @Test
  void loweringKeepsTheRowsOfGeneratedPlans() {
    RuleAssertions.assertRule(new LowerDistinctAggregates())
        .inPhase(Phase.LATE)
        .withPlans(300)
        .isSound();
  }

  private static LogicalPlan plan(String sql) {
    return PLANNER.analyze(sql).plan();
  }
}
