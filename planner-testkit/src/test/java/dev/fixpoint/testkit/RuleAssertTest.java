package dev.fixpoint.testkit;

import static dev.fixpoint.testkit.RuleAssertions.assertBatch;
import static dev.fixpoint.testkit.RuleAssertions.assertPlanner;
import static dev.fixpoint.testkit.RuleAssertions.assertRule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Or;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class RuleAssertTest {
  private static final Planner PLANNER =
      Planner.builder()
          .catalog(
              Catalogs.fromDdl(
                  "CREATE TABLE t (a INT, b INT); INSERT INTO t VALUES (1, 1), (2, 0), (NULL, 3), (2, 2)"))
          .build();
  private static final Rule DROP_TRUE_FILTER =
      Rule.on(
          "DropTrueFilter",
          Filter.class,
          filter -> filter.condition().isTrue() ? filter.child() : filter);
  private static final Rule DROP_DISTINCT =
      Rule.on("DropDistinct", Distinct.class, Distinct::child);
  private static final Rule REVERSE_CONJUNCTS =
      Rule.on(
          "ReverseConjuncts",
          Filter.class,
          filter ->
              filter.condition() instanceof And and
                  ? new Filter(And.of(and.operands().reverse()), filter.child())
                  : filter);

  private static LogicalPlan plan(String sql) {
    return PLANNER.analyze(sql).plan();
  }

  @Test
  void aRightRulePassesEveryAssertion() {
    RuleAssert assertion = assertRule(DROP_TRUE_FILTER).withPlans(100);

    assertion
        .preservesSchema()
        .preservesRows()
        .addsNoErrors()
        .keepsNondeterministicCalls()
        .keepsFactsTrue()
        .converges()
        .firesOnAtLeast(0.05);

    assertThat(assertion.toString())
        .matches("DropTrueFilter fired on 1\\d\\d of \\d+ plans .*, in \\d+ ways");
  }

  @Test
  void theReportShowsTheSmallestCase() {
    assertThatThrownBy(
            () ->
                assertRule(DROP_DISTINCT)
                    .on(plan("SELECT DISTINCT a FROM t WHERE b < 5"))
                    .preservesRows())
        .isInstanceOf(RuleRefutedError.class)
        .hasMessageStartingWith(
            """
            DropDistinct changes the rows.

            Plan before:
              Distinct
              └─ Relation t0 [a#0]
            Plan after:
              Relation t0 [a#0]
            Table t0 (a int):
              (2)
              (2)
            Rows only before: none
            Rows only after:
              (2)
            """)
        .hasMessageContaining("LogicalPlan plan = new Distinct(input1);");
  }

  @Test
  void aSeedIsReportedAndRepeatsTheReport() {
    String report = catchThrowable(assertRule(DROP_DISTINCT).withSeed(42)::isSound).getMessage();

    assertThat(report).contains("of seed 42.");
    assertThatThrownBy(assertRule(DROP_DISTINCT).withSeed(42)::isSound).hasMessage(report);
  }

  @Test
  void theShrunkPlanIsARegressionTest() {
    RuleRefutedError refuted =
        (RuleRefutedError) catchThrowable(assertRule(DROP_DISTINCT)::isSound);

    assertThatThrownBy(assertRule(DROP_DISTINCT).on(refuted.plan())::isSound)
        .hasMessageStartingWith("DropDistinct changes the rows");
    assertRule(DROP_TRUE_FILTER).on(refuted.plan()).isSound();
  }

  @Test
  void theRuleAtFaultIsNamedInABatchAndInAPlanner() {
    assertThatThrownBy(
            assertBatch(Batch.toFixpoint("Mine", DROP_TRUE_FILTER, DROP_DISTINCT))::preservesRows)
        .hasMessageContaining("The rule at fault is DropDistinct, in batch Mine.");
    assertThatThrownBy(
            assertPlanner(Planner.builder().rule(Phase.EARLY, DROP_DISTINCT).build())
                ::preservesRows)
        .hasMessageContaining("The rule at fault is DropDistinct, in batch Early.");
  }

  @Test
  void aRuleThatNeverFiresDoesNotPass() {
    assertThatThrownBy(
            assertRule(Rule.on("Idle", Values.class, values -> values)).withPlans(10)::isSound)
        .hasMessageStartingWith("Idle fired on 0 of 30000 plans (0.0%)");
  }

  @Test
  void aRuleThatFiresTooSeldomSaysHowOftenItDid() {
    assertThatThrownBy(() -> assertRule(DROP_TRUE_FILTER).withPlans(20).firesOnAtLeast(0.99))
        .hasMessageContainingAll("fired on 20 of", "less than the 99.0%");
  }

  @Test
  void aNewErrorIsAFaultUnlessAllowed() {
    RuleAssert assertion =
        assertRule(REVERSE_CONJUNCTS).on(plan("SELECT a FROM t WHERE b <> 0 AND a / b > 0"));

    assertThatThrownBy(assertion::preservesRows)
        .hasMessageContainingAll("adds a run-time error", "DIVIDE_BY_ZERO");
    assertion.allowingNewErrors().preservesRows();
    assertThatThrownBy(assertion::addsNoErrors).isInstanceOf(RuleRefutedError.class);
  }

  @Test
  void aRuleIsAlsoTestedWithoutTheStrictSetting() {
    Rule careless =
        Rule.on(
            "Careless",
            Distinct.class,
            (distinct, context) -> context.isStrict() ? distinct : distinct.child());

    assertThatThrownBy(assertRule(careless).on(plan("SELECT DISTINCT a FROM t"))::preservesRows)
        .hasMessageStartingWith("Careless changes the rows, when the strict setting is off.");
  }

  @Test
  void eachAssertionJudgesItsOwnConcern() {
    RuleAssert assertion =
        assertRule(REVERSE_CONJUNCTS).on(plan("SELECT a FROM t WHERE b > 1 AND rand() < 0.5"));

    assertion.preservesSchema().preservesRows();
    assertThatThrownBy(assertion::keepsNondeterministicCalls)
        .hasMessageContaining("moves a nondeterministic call");
    assertThatThrownBy(assertion::converges)
        .hasMessageContaining("These rules keep firing: ReverseConjuncts");
  }

  @Test
  void aRandomCallMayKeepItsGuardInAnotherForm() {
    Rule unwrap =
        Rule.onExpression(
            "DropFalse", Or.class, or -> Or.of(or.operands().reject(Expression::isFalse)));

    assertRule(unwrap)
        .on(plan("SELECT a FROM t WHERE (b > 1 AND rand() < 0.5) OR false"))
        .keepsNondeterministicCalls();
  }

  @Test
  void aRandomCallMeetsSortedRowsInOrderUnlessTheyAllTie() {
    Rule filterFirst =
        Rule.on(
            "FilterFirst",
            Filter.class,
            filter ->
                filter.child() instanceof Sort sort
                    ? sort.withChild(filter.withChild(sort.child()))
                    : filter);
    Function<String, RuleAssert> keeping =
        condition -> {
          LogicalPlan sorted = plan("SELECT * FROM t ORDER BY a");
          Filter filter =
              (Filter)
                  plan("SELECT * FROM t WHERE " + condition + " AND rand() < 0.5")
                      .children()
                      .head();
          return assertRule(filterFirst).on(filter.withChild(sorted));
        };

    keeping.apply("a = 2").keepsNondeterministicCalls();
    assertThatThrownBy(keeping.apply("a > 0")::keepsNondeterministicCalls)
        .hasMessageContaining("met 2 rows in order before, and meets 2 rows after");
  }

  @Test
  void aRuleThatGrowsThePlanForEverDoesNotHang() {
    Rule doubling =
        Rule.on(
            "Double",
            Filter.class,
            filter ->
                filter.condition().contains(Trait.SUBQUERY)
                    ? filter
                    : new Filter(
                        Expressions.coalesce(Array.fill(2, filter.condition())), filter.child()));

    assertThatThrownBy(assertRule(doubling)::converges)
        .hasMessageStartingWith("Double does not converge");
  }

  @Test
  void anExceptionInARuleIsReportedWithItsCause() {
    IllegalStateException bug = new IllegalStateException("oops");
    Rule throwing =
        Rule.on(
            "Throwing",
            Sort.class,
            sort -> {
              throw bug;
            });

    assertThatThrownBy(assertRule(throwing)::preservesSchema)
        .hasMessageStartingWith("Throwing throws an exception")
        .hasCause(bug);
  }

  @Test
  void aFalseFactIsAFault() {
    Routine liar =
        Routine.of("liar", (call, environment) -> call.argument(0).evaluate(environment))
            .withNulls(NullBehavior.NEVER_NULL);
    Rule lying =
        Rule.on(
            "Lie",
            Project.class,
            project ->
                project.mapExpressions(
                    item ->
                        item instanceof Alias alias
                            ? alias.withExpression(new Call(liar, alias.children(), alias.type()))
                            : item));
    RuleAssert assertion = assertRule(lying).on(plan("SELECT a AS x FROM t"));

    assertion.preservesRows();
    assertThatThrownBy(assertion::keepsFactsTrue).hasMessageContaining("is never NULL");
  }

  @Test
  void badSettingsAreRefused() {
    RuleAssert assertion = assertRule(DROP_TRUE_FILTER);

    assertThatThrownBy(() -> assertion.withPlans(0)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> assertion.firesOnAtLeast(5))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> assertion.on(PLANNER.parse("SELECT a FROM t")))
        .hasMessageContaining("analyzed plan");
  }
}
