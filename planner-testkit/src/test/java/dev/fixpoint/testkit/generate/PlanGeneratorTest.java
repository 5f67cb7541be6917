package dev.fixpoint.testkit.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.testkit.report.JavaCase;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import net.jqwik.api.Shrinkable;
import org.junit.jupiter.api.Test;

class PlanGeneratorTest {
  private static final Array<LogicalPlan> PLANS = plansOf(PlanGenerator.standard(), 3_000);
  private static final Array<LogicalPlan> NODES = PLANS.flatMap(PlanTables::nodes);

  private static Array<LogicalPlan> plansOf(PlanGenerator generator, int count) {
    return Array.tabulate(count, seed -> generator.sample(seed).withRows(seed));
  }

  @Test
  void somePlansHaveAnsiModeOffOrAZoneUnlessTheDefaultsAreAskedFor() {
    Array<String> texts = PLANS.map(LogicalPlan::explain);
    assertThat(texts.count(text -> text.contains("[lenient"))).isGreaterThan(PLANS.size() / 50);
    assertThat(texts.count(text -> text.contains("America/"))).isGreaterThan(PLANS.size() / 500);
    assertThat(
            plansOf(PlanGenerator.standard().under(Settings.DEFAULT), 300)
                .map(LogicalPlan::explain))
        .noneMatch(text -> text.contains("[lenient") || text.contains("America/"));
  }

  @Test
  void plansAndTheirVariationsAreValidAndTablesKeepTheirPromises() {
    Array<LogicalPlan> varied =
        Array.tabulate(1_000, seed -> PlanGenerator.standard().sample(seed).mutate(seed).plan());

    assertThat(PLANS.appendAll(varied).flatMap(PlanInvariants::violations)).isEmpty();
    assertThat(PLANS.flatMap(PlanTables::of)).allMatch(PlanTables::keepsPromises);
  }

  @Test
  void aSeedRepeatsItsPlan() {
    assertThat(plansOf(PlanGenerator.standard(), 50).map(JavaCase::of))
        .isEqualTo(PLANS.take(50).map(JavaCase::of));
  }

  @Test
  void everyTraitOfABuiltInNodeOccurs() {
    assertThat(
            Array.of(Trait.values())
                .reject(
                    trait ->
                        NODES.exists(
                            node -> node.contains(trait) || node.expressionsContain(trait))))
        .containsExactly(Trait.UNRESOLVED, Trait.FOREIGN, Trait.SCAN, Trait.WRITE);
  }

  @Test
  void everyJoinTypeSubqueryKindAndOperatorOccurs() {
    Array<Expression> parts =
        NODES.flatMap(LogicalPlan::expressions).flatMap(root -> root.collect(Expression.class));

    assertThat(only(Join.class, NODES).map(Join::type)).contains(JoinType.values());
    assertThat(only(Subquery.class, parts).filter(Subquery::isCorrelated).map(Subquery::kind))
        .contains(Subquery.Kind.values());
    assertThat(only(Call.class, parts).map(Call::operator)).contains(Operator.values());
    assertThat(only(With.class, NODES))
        .anyMatch(with -> with.body().collect(CteRef.class).size() > 1);
  }

  @Test
  void rowsAreHostile() {
    Array<Array<List<Object>>> tables = PLANS.flatMap(PlanTables::of).map(PlanTables::rows);

    assertThat(tables)
        .anyMatch(Array::isEmpty)
        .anyMatch(rows -> rows.distinct().size() < rows.size());
    assertThat(tables.flatMap(rows -> rows).flatMap(row -> row).toJavaSet())
        .contains(
            null,
            Double.NaN,
            -0.0,
            Integer.MIN_VALUE,
            Integer.MAX_VALUE,
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            "");
  }

  @Test
  void everyAimedPlanHasTheShape() {
    Shape shape =
        Shape.of(Filter.class)
            .over(Shape.join(JoinType.LEFT, JoinType.FULL).where(LogicalPlan::isDeterministic));

    assertThat(plansOf(PlanGenerator.standard().aimedAt(shape), 200))
        .allMatch(
            plan ->
                plan.exists(
                    node ->
                        node instanceof Filter filter
                            && filter.child() instanceof Join join
                            && join.isDeterministic()
                            && Set.of(JoinType.LEFT, JoinType.FULL).contains(join.type())));
  }

  @Test
  void aShapeThatCannotBeMadeIsRefused() {
    assertThatThrownBy(
            () -> PlanGenerator.standard().aimedAt(Shape.of(RecursiveRef.class)).sample(1))
        .hasMessageContaining("withNode");
    assertThatThrownBy(
            () -> PlanGenerator.standard().aimedAt(Shape.any().where(plan -> false)).sample(1))
        .hasMessageContaining("Shape.madeBy");
  }

  @Test
  void jqwikCanDrawTablesAndExpressions() {
    Column a = new Column(0, "a", DataTypes.INT);
    Random random = new Random(1);
    Array<Expression> expressions =
        Array.fill(
            100,
            () ->
                PlanGenerator.standard()
                    .expressions(DataTypes.STRING, Array.of(a))
                    .generator(1)
                    .next(random)
                    .value());

    assertThat(expressions)
        .allMatch(expression -> expression.type().equals(DataTypes.STRING))
        .anyMatch(expression -> expression.references().contains(a));
    assertThat(PlanGenerator.standard().tables().generator(1).next(random).value()).hasSize(3);
  }

  @Test
  void jqwikCanShrinkAPlanAndItsRows() {
    Predicate<LogicalPlan> fails =
        plan -> plan.contains(Trait.WINDOW) && PlanTables.rowCount(plan) > 0;
    Shrinkable<LogicalPlan> current =
        new PlanShrinkable(
            PLANS
                .filter(plan -> plan instanceof Window && !plan.contains(Trait.VALUES))
                .filter(fails)
                .maxBy(LogicalPlan::size)
                .get());
    for (Optional<Shrinkable<LogicalPlan>> next = Optional.of(current); next.isPresent(); ) {
      current = next.get();
      next = current.shrink().filter(step -> fails.test(step.value())).findFirst();
    }

    assertThat(PlanTables.nodeCount(current.value())).isEqualTo(2);
    assertThat(PlanTables.rowCount(current.value())).isEqualTo(1);
  }

  private static <T> Array<T> only(Class<T> kind, Array<?> all) {
    return all.filter(kind::isInstance).map(kind::cast);
  }
}
