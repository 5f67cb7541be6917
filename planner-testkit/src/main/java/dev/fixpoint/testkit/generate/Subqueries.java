package dev.fixpoint.testkit.generate;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Subquery;
import io.vavr.collection.Array;

/** Generates subqueries, most of them correlated. */
final class Subqueries {
  private Subqueries() {}

  /** EXISTS, IN, their negations, or a comparison with a scalar subquery. */
  static Expression predicate(ExpressionDraw terms) {
    int kind = terms.below(10);
    if (kind < 3) {
      Expression value = value(terms);
      return Expressions.compare(PredicateForms.comparison(terms), value, terms.leaf(value.type()));
    }
    Expression test = kind < 6 ? exists(terms) : in(terms);
    return terms.percent(45) ? Expressions.not(test) : test;
  }

  /** A scalar subquery; most have at most one row. */
  static Expression value(ExpressionDraw terms) {
    PlanDraw draw = terms.subquery();
    LogicalPlan rows =
        switch (draw.below(11)) {
          case 10 -> LeafNodes.values(draw);
          case 0 -> draw.input();
          case 1 -> GroupingNodes.grouped(draw);
          case 2 -> new Limit(1, 0, RowNodes.sort(draw));
          case 3 -> draw.wrap(RowNodes::filter, GroupingNodes.global(draw));
          case 4 -> draw.wrap(RowNodes::project, GroupingNodes.global(draw));
          default -> GroupingNodes.global(draw);
        };
    return Subquery.scalar(topped(draw, Project.of(rows.output().takeRight(1), rows)));
  }

  private static Expression exists(ExpressionDraw terms) {
    PlanDraw draw = terms.subquery();
    return Subquery.exists(
        topped(draw, draw.percent(15) ? GroupingNodes.aggregate(draw) : draw.input()));
  }

  private static Expression in(ExpressionDraw terms) {
    Array<Expression> operands = Array.fill(terms.oneOf(1, 1, 1, 1, 2), terms::key);
    PlanDraw draw = terms.subquery();
    LogicalPlan rows = CombiningNodes.withTypes(draw, draw.input(), operands.map(Expression::type));
    return new Subquery(Subquery.Kind.IN, operands, topped(draw, rows));
  }

  /** Often ends a subquery as SQL does, with DISTINCT, ORDER BY or LIMIT above its select list. */
  private static LogicalPlan topped(PlanDraw draw, LogicalPlan rows) {
    return switch (draw.below(16)) {
      case 15, 14 -> new Distinct(rows);
      case 13, 12 -> draw.wrap(RowNodes::limit, rows);
      case 11 -> draw.wrap(RowNodes::sort, rows);
      default -> rows;
    };
  }
}
