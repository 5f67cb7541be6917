package dev.fixpoint.testkit.optimizer;

import static dev.fixpoint.testkit.RuleAssertions.assertRule;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.RuleAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rewrites that keep the result, and could still show a call other rows. */
class RowsMetTest {
  private static final Planner PLANNER =
      Planner.builder()
          .catalog(
              Catalogs.fromDdl(
                  """
                  CREATE TABLE t (a INT); INSERT INTO t VALUES (0), (1), (1);
                  CREATE TABLE u (b INT); INSERT INTO u VALUES (0), (1)"""))
          .build();

  /** Only a built plan can have such a call: SQL allows none in ON. */
  @ParameterizedTest
  @ValueSource(strings = {"LEFT", "RIGHT", "SEMI", "ANTI"})
  void aRandomCallBesideASubqueryInAJoinMeetsEachPair(String type) {
    Expression chance = Builtins.call("<", Builtins.call("rand"), Literal.of(2.0));
    LogicalPlan plan =
        plan("SELECT * FROM t " + type + " JOIN u ON (SELECT x.b FROM u x WHERE x.b = t.a) = 1")
            .transformUp(
                node ->
                    node instanceof Join join
                        ? join.withCondition(And.of(chance, join.condition()))
                        : node);

    assertBuiltIn("RewriteCorrelatedScalarSubquery")
        .on(plan)
        .keepsNondeterministicCalls()
        .preservesRows();
  }

  @Test
  void aRandomCallThatMovesFromAFilterToAProjectStillMeetsSortedRows() {
    String sql =
        """
        SELECT * FROM (SELECT * FROM u ORDER BY b) s
        WHERE CASE WHEN rand() < 0.5 THEN (SELECT a FROM t WHERE a = s.b AND a < 1) = 0 END""";

    assertBuiltIn("RewriteCorrelatedScalarSubquery").on(plan(sql)).keepsNondeterministicCalls();
  }

  @Test
  void aRandomCallInAProjectMayNotLoseTheSortBelowIt() {
    Rule dropSort = Rule.on("DropSort", Sort.class, Sort::child);
    RuleAssert dropping =
        assertRule(dropSort).on(plan("SELECT b, rand() FROM (SELECT * FROM u ORDER BY b)"));

    assertThatThrownBy(dropping::keepsNondeterministicCalls)
        .hasMessageContaining("met 2 rows in order before, and meets 2 rows after");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM u JOIN (SELECT a, 1 / a FROM t ANTI JOIN u ON a = b) ON a = 3",
        "SELECT * FROM u JOIN (SELECT * FROM t ANTI JOIN u ON a = b WHERE 1 / a > 0) ON a = 3"
      })
  void whatIsInferredForAnAntiJoinLetsNoNewRowReachADivision(String sql) {
    assertBuiltIn("InferFiltersFromConstraints").on(plan(sql)).addsNoErrors();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CURRENT ROW AND 2147483647 FOLLOWING",
        "2147483647 FOLLOWING AND UNBOUNDED FOLLOWING"
      })
  void aRangeFrameThatCanOverflowMeetsNoNewRows(String bounds) {
    String sql =
        """
        SELECT (SELECT max(b) OVER (ORDER BY b RANGE BETWEEN %s) FROM u WHERE b = a)
        FROM t WHERE a = 0""";

    assertBuiltIn("RewriteCorrelatedScalarSubquery").on(plan(sql.formatted(bounds))).addsNoErrors();
  }

  private static LogicalPlan plan(String sql) {
    return PLANNER
        .analyze(sql)
        .plan()
        .transformUp(node -> node instanceof SubqueryAlias alias ? alias.child() : node);
  }

  private static RuleAssert assertBuiltIn(String name) {
    return assertRule(
        OptimizerProperties.builtInRules().find(rule -> rule.name().equals(name)).get());
  }
}
