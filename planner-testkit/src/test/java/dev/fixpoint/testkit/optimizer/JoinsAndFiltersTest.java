package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.compare.run.Row;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.generate.Shape;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** A plain jqwik property, which relies on the generators and the interpreter alone. */
class JoinsAndFiltersTest {
  private static final Planner PLANNER = Planner.builder().build();

  @Provide
  Arbitrary<LogicalPlan> filtersOverJoins() {
    Shape table = Shape.of(Relation.class);
    Shape join = Shape.of(Join.class).over(table, Shape.of(Filter.class).over(table));
    return PlanGenerator.standard()
        .aimedAt(Shape.of(Filter.class).over(Shape.of(Join.class).over(join, table)))
        .plans();
  }

  @Property(seed = "1", tries = 1_500, maxDiscardRatio = 20)
  void optimizedAndAnalyzedPlansGiveTheSameRows(@ForAll("filtersOverJoins") LogicalPlan plan) {
    Assume.that(plan instanceof Filter && plan.isDeterministic() && !plan.canFail());
    Assume.that(!plan.contains(Trait.SUBQUERY) && !plan.contains(Trait.KNOWN_AT_RUN_TIME));

    assertThat(rowsOf(PLANNER.optimize(plan))).containsExactlyInAnyOrderElementsOf(rowsOf(plan));
  }

  private static List<Array<Literal>> rowsOf(LogicalPlan plan) {
    return PLANNER.run(plan).map(row -> new Row(row).literals(plan.output())).toJavaList();
  }
}
