package dev.fixpoint.testkit.generate;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.function.Supplier;

/** Generates joins and their conditions. */
final class JoinNodes {
  private static final Array<JoinType> TYPES =
      Array.of(JoinType.values())
          .appendAll(
              Array.of(
                  JoinType.INNER, JoinType.INNER, JoinType.INNER, JoinType.LEFT, JoinType.LEFT))
          .appendAll(Array.of(JoinType.RIGHT, JoinType.FULL, JoinType.SEMI, JoinType.ANTI));

  private JoinNodes() {}

  static LogicalPlan join(PlanDraw draw) {
    return join(draw, draw.pick(TYPES));
  }

  static LogicalPlan join(PlanDraw draw, JoinType type) {
    LogicalPlan left = draw.firstInput();
    LogicalPlan right = draw.input();
    Expression condition =
        draw.percent(12) ? Literal.TRUE : condition(draw, left.output(), right.output());
    return type == JoinType.MARK
        ? Join.mark(left, right, condition, markTest(draw, left, right), mark(draw))
        : new Join(type, left, right, condition);
  }

  /** As in a FROM list, where what connects the first two inputs may be the third. */
  static LogicalPlan joinOfThree(PlanDraw draw) {
    if (draw.hasDemandedInput()) {
      return join(draw);
    }
    LogicalPlan first = draw.firstInput();
    LogicalPlan second = draw.firstInput();
    LogicalPlan third = draw.input();
    Expression inner =
        draw.percent(55) ? Literal.TRUE : link(draw, first.output(), second.output());
    Expression outer =
        And.of(
            link(draw, first.output(), third.output()),
            draw.percent(70) ? link(draw, second.output(), third.output()) : Literal.TRUE);
    Supplier<JoinType> type =
        () ->
            draw.percent(70)
                ? JoinType.INNER
                : draw.oneOf(JoinType.LEFT, JoinType.RIGHT, JoinType.FULL);
    return new Join(type.get(), new Join(type.get(), first, second, inner), third, outer);
  }

  static LogicalPlan lateralJoin(PlanDraw draw) {
    JoinType type = draw.pick(TYPES.filter(each -> !each.padsLeft()));
    LogicalPlan left = draw.firstInput();
    LogicalPlan right =
        draw.input(
            draw.surroundings().inSubquery(left.output().appendAll(draw.surroundings().outer())));
    Expression condition =
        draw.percent(60) ? Literal.TRUE : condition(draw, left.output(), right.output());
    return type == JoinType.MARK
        ? LateralJoin.mark(left, right, condition, markTest(draw, left, right), mark(draw))
        : new LateralJoin(type, left, right, condition);
  }

  /** Mostly a comparison of the two sides, often with a conjunct on one side or on both. */
  static Expression condition(PlanDraw draw, Array<Column> left, Array<Column> right) {
    Array<Column> both = left.appendAll(right);
    Expression first = draw.percent(85) ? link(draw, left, right) : draw.over(both).predicate();
    return switch (draw.below(12)) {
      case 0, 1 -> And.of(first, RowNodes.conjunct(draw, left));
      case 2, 3 -> And.of(first, RowNodes.conjunct(draw, right));
      case 4 -> And.of(first, link(draw, left, right));
      case 5 -> Or.of(first, RowNodes.conjunct(draw, both));
      default -> first;
    };
  }

  private static Expression link(PlanDraw draw, Array<Column> left, Array<Column> right) {
    Array<Column> comparable =
        left.filter(column -> right.exists(other -> other.type().equals(column.type())));
    Column first = draw.pick(comparable.orElse(left));
    ExpressionDraw others = draw.over(right);
    Expression second = draw.percent(88) ? others.ownLeaf(first.type()) : others.of(first.type());
    if (second instanceof Column && draw.percent(6)) {
      return PredicateForms.testsOfOnePair(draw, first, second);
    }
    Operator operator = draw.percent(72) ? Operator.EQUAL : PredicateForms.comparison(draw);
    return draw.percent(70)
        ? Expressions.compare(operator, first, second)
        : Expressions.compare(operator, second, first);
  }

  private static Expression markTest(PlanDraw draw, LogicalPlan left, LogicalPlan right) {
    return draw.percent(40) ? Literal.TRUE : link(draw, left.output(), right.output());
  }

  private static Column mark(PlanDraw draw) {
    return draw.ids().fresh("mark", DataTypes.BOOLEAN);
  }
}
