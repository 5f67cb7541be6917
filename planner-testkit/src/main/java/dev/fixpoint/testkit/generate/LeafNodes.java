package dev.fixpoint.testkit.generate;

import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Values;
import io.vavr.collection.Array;

/** Generates the nodes without children. */
final class LeafNodes {
  private LeafNodes() {}

  static LogicalPlan any(PlanDraw draw) {
    LogicalPlan leaf;
    if (!draw.surroundings().ctes().isEmpty() && draw.percent(80)) {
      leaf = cteRef(draw);
      leaf = draw.percent(30) ? draw.wrap(RowNodes::filter, leaf) : leaf;
    } else {
      int kind = draw.below(100);
      leaf = kind < 89 ? relation(draw) : kind < 98 ? values(draw) : RowNodes.computation(draw);
    }
    boolean correlates = !draw.surroundings().outer().isEmpty() && draw.percent(60);
    return correlates
        ? new Filter(JoinNodes.condition(draw, leaf.output(), draw.surroundings().outer()), leaf)
        : leaf;
  }

  static LogicalPlan relation(PlanDraw draw) {
    return Relation.of(draw.pick(draw.workshop().tables()), draw.ids());
  }

  static LogicalPlan values(PlanDraw draw) {
    if (draw.percent(20)) {
      return draw.wrap(RowNodes::project, Values.oneRow());
    }
    Array<Column> columns = relation(draw).output();
    ExpressionDraw cells = draw.over();
    return Values.of(
        columns,
        Array.fill(
            draw.oneOf(0, 0, 1, 1, 2, 3),
            () ->
                columns.map(
                    column ->
                        draw.percent(90)
                            ? cells.literal(column.type())
                            : cells.withoutSubqueries().of(column.type()))));
  }

  private static LogicalPlan cteRef(PlanDraw draw) {
    Surroundings.Cte cte = draw.pick(draw.surroundings().ctes());
    Array<Column> sources =
        draw.percent(75) ? cte.columns() : draw.some(cte.columns(), 60).orElse(cte.columns());
    return new CteRef(cte.id(), cte.name(), sources.map(draw.ids()::freshLike), sources);
  }
}
