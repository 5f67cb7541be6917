package dev.fixpoint.testkit.generate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowFrame.Bound;
import dev.fixpoint.expr.WindowFrame.Side;
import dev.fixpoint.expr.WindowFrame.Unit;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;

/** Generates Window nodes. */
final class WindowNodes {
  private WindowNodes() {}

  static LogicalPlan window(PlanDraw draw) {
    LogicalPlan child = draw.input();
    Array<Expression> partitionBy;
    Array<SortOrder> orderBy;
    if (child instanceof Window below
        && !below.expressionsContain(Trait.SUBQUERY)
        && draw.percent(60)) {
      partitionBy = below.partitionBy();
      orderBy = draw.percent(70) ? below.orderBy() : RowNodes.sortKeys(draw, child);
    } else {
      partitionBy = Array.fill(draw.oneOf(0, 1, 1, 2), () -> draw.over(child).key());
      orderBy = draw.percent(70) ? RowNodes.sortKeys(draw, child) : Array.empty();
    }
    // The functions of a node each hold the keys, which must therefore be safe to write twice.
    boolean keysRepeat =
        partitionBy
            .appendAll(orderBy)
            .forAll(key -> key.isDeterministic() && !key.contains(Trait.SUBQUERY));
    return new Window(
        Array.fill(
            keysRepeat ? draw.oneOf(1, 1, 2) : 1,
            () -> draw.alias(call(draw.over(child), partitionBy, orderBy))),
        child);
  }

  /** The first rows of each partition, or of all. */
  static LogicalPlan topRows(PlanDraw draw) {
    if (draw.hasDemandedInput()) {
      return RowNodes.filter(draw);
    }
    LogicalPlan child = draw.input();
    Expression ranking = Builtins.call(draw.oneOf("row_number", "rank", "dense_rank"));
    Array<Expression> partitionBy = Array.fill(draw.below(2), () -> draw.over(child).key());
    Alias rank =
        draw.alias(
            new WindowCall(
                ranking, partitionBy, RowNodes.sortKeys(draw, child), WindowFrame.WHOLE_PARTITION));
    Operator comparison = draw.oneOf(Operator.LESS_OR_EQUAL, Operator.LESS, Operator.EQUAL);
    return new Filter(
        Expressions.compare(
            comparison,
            rank.column(),
            Literal.of(Constants.size(draw.between(1, 2), draw.workshop().vocabulary(), draw))),
        new Window(Array.of(rank), child));
  }

  private static WindowCall call(
      ExpressionDraw terms, Array<Expression> partitionBy, Array<SortOrder> orderBy) {
    if (orderBy.isEmpty()) {
      return new WindowCall(
          GroupingNodes.call(terms), partitionBy, orderBy, WindowFrame.WHOLE_PARTITION);
    }
    if (terms.percent(50)) {
      return new WindowCall(GroupingNodes.call(terms), partitionBy, orderBy, frame(terms, orderBy));
    }
    Expression function =
        switch (terms.below(12)) {
          case 0, 1, 2 -> Builtins.call(terms.oneOf("lag", "lead"), terms.key());
          case 3 -> Builtins.call(terms.oneOf("percent_rank", "cume_dist"));
          case 4 -> Builtins.call("ntile", Literal.of(2));
          default -> Builtins.call(terms.oneOf("row_number", "row_number", "rank", "dense_rank"));
        };
    return new WindowCall(function, partitionBy, orderBy, WindowFrame.WHOLE_PARTITION);
  }

  private static WindowFrame frame(Dice dice, Array<SortOrder> orderBy) {
    if (dice.percent(50)) {
      return dice.oneOf(
          WindowFrame.THROUGH_PEERS, WindowFrame.THROUGH_PEERS, WindowFrame.WHOLE_PARTITION);
    }
    boolean measurable = orderBy.size() == 1 && orderBy.head().type().equals(DataTypes.INT);
    Array<Bound> bounds =
        Array.of(
            Bound.of(Side.UNBOUNDED_PRECEDING),
            new Bound(Side.PRECEDING, Literal.of(1)),
            Bound.of(Side.CURRENT_ROW),
            new Bound(Side.FOLLOWING, Literal.of(1)),
            Bound.of(Side.UNBOUNDED_FOLLOWING));
    int start = dice.below(bounds.size() - 1);
    int end = dice.between(Math.max(start, 1), bounds.size() - 1);
    return new WindowFrame(
        measurable && dice.percent(30) ? Unit.RANGE : Unit.ROWS,
        bounds.get(start),
        bounds.get(end));
  }
}
