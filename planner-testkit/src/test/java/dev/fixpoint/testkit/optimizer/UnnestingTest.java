package dev.fixpoint.testkit.optimizer;

import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateRoutine.Accumulator;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Iterator;
import java.util.List;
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
    keepsRows(1, 300);
  }

  @Test
  void aUsersAggregateKeepsBothItsValueOnNoRowsAndItsOwnNull() {
    LogicalPlan plan =
        analyzed("SELECT k.a, (SELECT last_or_seven(b) FROM r WHERE a = k.a) FROM k");

    assertThat(rowsOf(FinishedPlans.optimizeAndCheck(plan, false)).get())
        .containsExactly("[0, 7]", "[1, 1]", "[2, null]");
  }

  @Test
  void aCorrelationBelowABarrierKeepsDuplicateRows() {
    LogicalPlan plan =
        analyzed("SELECT k.a FROM k, LATERAL (SELECT * FROM VALUES (1), (1) AS d(x) WHERE x = k.a)")
            .transformUp(node -> node instanceof Filter ? new Barrier(node) : node);

    assertThat(rowsOf(FinishedPlans.optimizeAndCheck(plan, false)).get())
        .containsExactly("[1]", "[1]");
  }

  @Test
  void aCorrelationBelowAnEnginesNodeStaysLateralAndKeepsItsRows() {
    LogicalPlan plan =
        optimizedWithOpaqueAggregates(
            "SELECT g.a FROM k, LATERAL (SELECT a, max(b) FROM r WHERE b < k.a GROUP BY a) g");

    assertThat(plan.contains(Trait.LATERAL_JOIN)).isTrue();
  }

  @Test
  void generatedQueriesKeepTheirRowsAroundAnEnginesNodes() {
    Array.tabulate(120, seed -> new NestedQueries(seed, false).query())
        .filter(sql -> sql.length() <= MAX_QUERY_LENGTH)
        .forEach(UnnestingTest::optimizedWithOpaqueAggregates);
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

  /** Hides each aggregate below an engine's node, and checks that optimizing keeps the rows. */
  private static LogicalPlan optimizedWithOpaqueAggregates(String sql) {
    LogicalPlan plan =
        analyzed(sql)
            .transformUpWithSubqueries(node -> node instanceof Aggregate ? new Opaque(node) : node);
    LogicalPlan optimized =
        Optimizer.standard().optimize(plan, RuleListener.checkingInvariants(), Deadline.NONE);
    assertThat(rowsOf(optimized).get()).as(sql).isEqualTo(rowsOf(plan).get());
    return optimized;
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

  /** Hands on its child's rows, which no rule can know. */
  private static final class Opaque extends LogicalPlan implements ExecutablePlan {
    Opaque(LogicalPlan child) {
      super(Array.of(child), Array.empty());
    }

    @Override
    public Iterator<List<Object>> rows(Context context) {
      return context.rowsOf(children().head());
    }

    @Override
    protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
      return new Opaque(children.head());
    }

    @Override
    protected Array<Column> computeOutput() {
      return children().head().output();
    }

    @Override
    protected void write(NodeWriter out) {}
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
