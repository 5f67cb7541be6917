package dev.fixpoint.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import org.junit.jupiter.api.Test;

class PlanInvariantsTest {
  private final ColumnIds ids = new ColumnIds(0);
  private final Table table =
      Table.of(
          TableName.of("t"),
          TableColumn.of("a", DataTypes.INT),
          TableColumn.of("b", DataTypes.BOOLEAN));
  private final Relation left = Relation.of(table, ids);
  private final Relation right = Relation.of(table, ids);

  @Test
  void aSubqueryMayUseTheColumnsAroundIt() {
    assertThat(
            PlanInvariants.violations(
                new Filter(Subquery.exists(new Filter(left.output().get(1), right)), left)))
        .isEmpty();
  }

  @Test
  void aReferenceMustBeProducedBelow() {
    assertViolation(
        new Join(JoinType.INNER, left, new Filter(left.output().get(1), right), Literal.TRUE),
        "uses b#1, which is not produced below it");
  }

  @Test
  void anIdIsDefinedOnce() {
    assertViolation(new Join(JoinType.INNER, left, left, Literal.TRUE), "defines #0 again");
  }

  @Test
  void typesMustAgree() {
    assertViolation(new Filter(left.output().get(0), left), "has a condition that is not boolean");
    assertViolation(
        new Filter(new Column(0, "a", DataTypes.BOOLEAN), left), "under another name or type");
    assertViolation(
        new Project(Array.of(new Alias(Literal.TRUE, ids.fresh("x", DataTypes.INT))), left),
        "a value of another type");
  }

  @Test
  void aChangedOutputNamesTheRule() {
    RuleChange change =
        new RuleChange("Operators", "Reverse", left, new Project(left.output().reverse(), left));
    assertThatThrownBy(() -> RuleListener.checkingInvariants().onChange(change))
        .hasMessageContaining(
            "rule Reverse of batch Operators broke the plan: the output [a#0 int, b#1 boolean] became");
  }

  private static void assertViolation(LogicalPlan plan, String expected) {
    assertThat(PlanInvariants.violations(plan).mkString("\n")).contains(expected);
  }
}
