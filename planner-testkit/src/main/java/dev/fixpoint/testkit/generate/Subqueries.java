package dev.fixpoint.testkit.generate;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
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
    Expression test = kind < 6 ? Subquery.exists(terms.subquery().input()) : in(terms);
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
    return Subquery.scalar(Project.of(rows.output().takeRight(1), rows));
  }

  private static Expression in(ExpressionDraw terms) {
    Array<Expression> operands = Array.fill(terms.oneOf(1, 1, 1, 1, 2), terms::key);
    PlanDraw draw = terms.subquery();
    return new Subquery(
        Subquery.Kind.IN,
        operands,
        CombiningNodes.withTypes(draw, draw.input(), operands.map(Expression::type)));
  }
}
