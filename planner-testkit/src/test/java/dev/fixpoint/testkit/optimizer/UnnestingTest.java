package dev.fixpoint.testkit.optimizer;

import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateRoutine.Accumulator;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The unnested plan against the analyzed one, which runs each subquery for each outer row. */
class UnnestingTest {
  /** A longer query takes long to run as it was written, and is hard to read when it fails. */
  private static final int MAX_QUERY_LENGTH = 1_200;

  private static final Planner PLANNER = plannerWithTables();

  @Test
  void generatedQueriesKeepTheirRows() {
    keepsRows(1, 500);
  }

  @Test
  void aUsersAggregateKeepsBothItsValueOnNoRowsAndItsOwnNull() {
    LogicalPlan plan =
        analyzed("SELECT k.a, (SELECT last_or_seven(b) FROM r WHERE a = k.a) FROM k");

    assertThat(rowsOf(FinishedPlans.optimizeAndCheck(plan, false)).get())
        .containsExactly("[0, 7]", "[1, 1]", "[2, null]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(SELECT max(b) FROM s WHERE a < k.a AND b <> %d)",
        "(SELECT max(b) FROM s WHERE f < k.f AND b <> %d)",
        "CASE WHEN b > 0 THEN (SELECT max(%d DIV b) FROM s WHERE a = k.a) END"
      })
  void eachOfManySubqueriesAddsAsMuchToThePlan(String subquery) {
    Array<Integer> sizes =
        Array.of(200, 400)
            .map(
                count ->
                    Array.tabulate(count, subquery::formatted).mkString("SELECT ", ", ", " FROM k"))
            .map(sql -> PLANNER.optimize(analyzed(sql)).size());

    assertThat(sizes.last()).isLessThan(sizes.head() * 5 / 2);
  }

  @Test
  void aChainOfCtesThatDoublesWithEachLinkStaysSmall() {
    String links =
        Array.rangeClosed(1, 60)
            .map(i -> "c%d AS (SELECT x.a FROM c%d x JOIN c%2$d y USING (a))".formatted(i, i - 1))
            .mkString(", ");
    LogicalPlan plan = analyzed("WITH c0 AS (SELECT a FROM k), " + links + " SELECT a FROM c60");

    LogicalPlan optimized = PLANNER.optimize(plan);

    assertThat(optimized.size()).isLessThan(2 * plan.size());
    assertThat(rowsOf(optimized).get()).containsExactly("[0]", "[1]", "[2]");
  }

  /** Every other query can fail. Its rows are compared where both plans have some. */
  static void keepsRows(long seed, int queries) {
    int compared = 0;
    for (int i = 0; i < queries; i++) {
      boolean mayFail = i % 2 == 1;
      boolean strict = i % 4 == 3;
      String sql = new NestedQueries(seed + i, mayFail).query();
      if (sql.length() <= MAX_QUERY_LENGTH) {
        LogicalPlan plan = analyzed(sql);
        Option<Array<String>> expected = rowsOf(plan);
        Option<Array<String>> actual = rowsOf(optimized(plan, strict, sql));
        if (!mayFail || (expected.isDefined() && actual.isDefined())) {
          assertThat(actual.getOrNull())
              .as("with strict=%s: %s", strict, sql)
              .isEqualTo(expected.get());
          compared++;
        }
      }
    }
    assertThat(compared).as("queries compared").isGreaterThan(queries / 2);
  }

  private static LogicalPlan optimized(LogicalPlan plan, boolean strict, String sql) {
    try {
      return FinishedPlans.optimizeAndCheck(plan, strict);
    } catch (AssertionError | SqlException e) {
      throw new AssertionError("with strict=" + strict + ": " + sql + "\n" + e.getMessage(), e);
    }
  }

  private static LogicalPlan analyzed(String sql) {
    return PLANNER.analyze(sql).plan();
  }

  /** None if the plan fails. */
  private static Option<Array<String>> rowsOf(LogicalPlan plan) {
    try {
      return Option.some(PLANNER.run(plan).map(Object::toString).sorted());
    } catch (SqlException e) {
      assertThat(e.errorClass()).isIn("REMAINDER_BY_ZERO", "SCALAR_SUBQUERY_TOO_MANY_ROWS");
      return Option.none();
    }
  }

  private static Planner plannerWithTables() {
    AggregateFunction lastOrSeven =
        AggregateFunction.named("last_or_seven")
            .overload(takes(INT), INT, call -> new LastOrSeven());
    Session session = Planner.builder().function(lastOrSeven).build().newSession();
    session.execute(NestedQueries.TABLES);
    return session.planner();
  }

  private static final class LastOrSeven implements Accumulator {
    private Object last = 7;

    @Override
    public void add(Object[] arguments) {
      last = arguments[0];
    }

    @Override
    public Object result() {
      return last;
    }
  }
}
