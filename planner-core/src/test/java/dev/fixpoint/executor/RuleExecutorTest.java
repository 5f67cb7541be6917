package dev.fixpoint.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleChange;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RuleExecutorTest {
  private static final Relation TABLE =
      Relation.of(
          Table.of(TableName.of("t"), TableColumn.of("a", DataTypes.INT)), new ColumnIds(0));
  private static final Rule COUNT_DOWN =
      Rule.on(
          "CountDown",
          Limit.class,
          limit -> limit.count() > 0 ? limit(limit.count() - 1, limit.child()) : limit);
  private static final Rule COUNT_UP =
      Rule.on(
          "CountUp", Limit.class, limit -> limit.count() == 0 ? limit(1, limit.child()) : limit);

  private final List<RuleChange> changes = new ArrayList<>();

  @Test
  void onceOffersEachNodeOnce() {
    assertThat(run(limit(5, limit(3, TABLE)), Batch.once("B", COUNT_DOWN)))
        .isEqualTo(limit(4, limit(2, TABLE)));
  }

  @Test
  void aFixpointIsReachedInSubqueriesToo() {
    LogicalPlan plan = new Filter(Subquery.exists(limit(3, Values.oneRow())), limit(2, TABLE));
    assertThat(run(plan, Batch.toFixpoint("B", COUNT_DOWN)))
        .isEqualTo(new Filter(Subquery.exists(limit(0, Values.oneRow())), limit(0, TABLE)));
  }

  @Test
  void anExpressionWithoutChildrenIsOfferedToTheRulesOfItsClass() {
    Batch batch =
        Batch.toFixpoint(
            "B",
            Rule.onExpression("Subqueries", Subquery.class, subquery -> Literal.FALSE),
            Rule.onExpression("Literals", Literal.class, literal -> Literal.TRUE));

    assertThat(run(new Filter(Subquery.exists(TABLE), TABLE), batch))
        .isEqualTo(new Filter(Literal.TRUE, TABLE));
  }

  @Test
  void anExpressionRuleThatWouldNeverBeOfferedAnythingIsRefused() {
    assertThatThrownBy(() -> Rule.onExpression("Columns", Column.class, column -> column))
        .hasMessageContaining("write a NodeRule");
  }

  @Test
  void aPlanThatNoRuleChangesIsTheSameObject() {
    LogicalPlan plan = new Distinct(limit(0, TABLE));
    assertThat(run(plan, Batch.toFixpoint("B", COUNT_DOWN))).isSameAs(plan);
    assertThat(changes).isEmpty();
  }

  @Test
  @SuppressWarnings("NullAway")
  void aRuleThatGivesNullIsNamed() {
    Batch batch = Batch.once("B", Rule.on("Forgetful", Limit.class, limit -> null));
    assertThatThrownBy(() -> run(limit(1, TABLE), batch))
        .hasMessageContaining("rule Forgetful gave null");
  }

  @Test
  void aListenerSeesEachChangeInTheWholePlan() {
    run(new Distinct(limit(2, TABLE)), Batch.toFixpoint("B", COUNT_DOWN));
    assertThat(changes)
        .containsExactly(
            new RuleChange(
                "B", "CountDown", new Distinct(limit(2, TABLE)), new Distinct(limit(1, TABLE))),
            new RuleChange(
                "B", "CountDown", new Distinct(limit(1, TABLE)), new Distinct(limit(0, TABLE))));
  }

  @Test
  void aBatchThatDoesNotConvergeNamesOnlyTheRulesThatKeepFiring() {
    Batch endless =
        Batch.toFixpoint(
            "Endless",
            Rule.on("DropDistinct", Distinct.class, Distinct::child),
            COUNT_DOWN,
            COUNT_UP);
    assertThatThrownBy(() -> run(new Distinct(limit(1, TABLE)), endless))
        .hasMessageEndingWith(
            "batch Endless does not converge; these rules keep firing: CountDown, CountUp");
    assertThat(run(limit(1, TABLE), endless.without(Set.of("CountUp")))).isEqualTo(limit(0, TABLE));
  }

  @Test
  void anAlternatingBatchEndsWhenThePlanComesOutAsItWas() {
    LogicalPlan result =
        run(
            limit(2, TABLE),
            Batch.toFixpoint("Down", COUNT_DOWN),
            Batch.alternating("Up", COUNT_UP));
    assertThat(result).isEqualTo(limit(0, TABLE));
    assertThat(changes).extracting(RuleChange::batch).containsExactly("Down", "Down", "Up", "Down");
  }

  @Test
  void anEndlessAlternationNamesTheRulesThatAreNotKnownToRest() {
    Rule grow = Rule.on("Grow", Limit.class, limit -> limit(limit.count() + 1, limit.child()));
    Rule makeEven =
        Rule.on(
            "MakeEven",
            Limit.class,
            limit -> limit.count() % 2 == 0 ? limit : limit(limit.count() + 1, limit.child()));
    Array<Batch> batches =
        Array.of(Batch.toFixpoint("Even", makeEven), Batch.alternating("Endless", grow));
    LogicalPlan plan = limit(0, TABLE);
    RuleContext context = new RuleContext(plan, false, Deadline.NONE);

    assertThatThrownBy(
            () -> new RuleExecutor(batches, grow::equals).execute(plan, context, RuleListener.NONE))
        .hasMessageEndingWith("batch Endless does not converge; these rules keep firing: MakeEven");
    assertThat(new RuleExecutor(batches, rule -> true).execute(plan, context, RuleListener.NONE))
        .isEqualTo(limit(200, TABLE));
    assertThatThrownBy(
            () ->
                new RuleExecutor(batches, rule -> true)
                    .execute(plan, context, RuleListener.checkingInvariants()))
        .hasMessageEndingWith("these rules keep firing: Grow, MakeEven");
  }

  @Test
  void aDeadlineStopsIt() {
    RuleContext late = new RuleContext(TABLE, false, Deadline.after(Duration.ZERO));
    assertThatThrownBy(
            () ->
                new RuleExecutor(Array.of(Batch.once("B", COUNT_DOWN)))
                    .execute(TABLE, late, RuleListener.NONE))
        .hasMessageContaining("CANCELLED");
  }

  private LogicalPlan run(LogicalPlan plan, Batch... batches) {
    return new RuleExecutor(Array.of(batches))
        .execute(plan, new RuleContext(plan, false, Deadline.NONE), changes::add);
  }

  private static LogicalPlan limit(long count, LogicalPlan child) {
    return new Limit(count, 0, child);
  }
}
