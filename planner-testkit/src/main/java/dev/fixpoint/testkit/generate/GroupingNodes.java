package dev.fixpoint.testkit.generate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Generates aggregations and their aggregate calls. */
final class GroupingNodes {
  private GroupingNodes() {}

  static Array<Function<ExpressionDraw, Expression>> aggregateFunctions() {
    return Array.of(
        terms -> Builtins.call("count", Literal.of(1)),
        terms -> Builtins.call("count", Literal.of(1)),
        terms -> Builtins.call("count", terms.key()),
        terms -> Builtins.call("count", terms.key()),
        terms -> Builtins.call("sum", number(terms)),
        terms -> Builtins.call("sum", number(terms)),
        terms -> Builtins.call("min", terms.key()),
        terms -> Builtins.call("max", terms.key()),
        terms -> Builtins.call("avg", number(terms)),
        GroupingNodes::rareAggregate,
        GroupingNodes::rareAggregate,
        GroupingNodes::tableAggregate);
  }

  private static Expression rareAggregate(ExpressionDraw terms) {
    return switch (terms.below(8)) {
      case 0, 1 -> Builtins.call(terms.oneOf("bool_and", "bool_or", "count_if"), terms.predicate());
      case 2 -> Builtins.call("count", terms.key(), terms.key());
      case 3, 4 -> Builtins.call(terms.oneOf("first", "last", "any_value"), terms.key());
      case 5 -> Builtins.call(terms.oneOf("max_by", "min_by"), terms.key(), terms.key());
      case 6 ->
          Builtins.call(
              terms.oneOf("bit_or", "bit_xor", "stddev", "var_pop"), terms.of(DataTypes.INT));
      default -> Builtins.call(terms.oneOf("collect_list", "collect_set"), terms.of(DataTypes.INT));
    };
  }

  /** Not the statistics: another order of the rows can change more than their last digits. */
  private static Expression tableAggregate(ExpressionDraw terms) {
    return terms
        .vocabulary()
        .calls()
        .aggregate(terms)
        .filter(call -> !call.type().contains(TypeKind.DOUBLE))
        .getOrElse(() -> rareAggregate(terms));
  }

  private static Expression number(ExpressionDraw terms) {
    Expression key = terms.key();
    return key.type().isNumeric() ? key : terms.of(DataTypes.INT);
  }

  static LogicalPlan aggregate(PlanDraw draw) {
    return draw.percent(33) ? global(draw) : grouped(draw);
  }

  static LogicalPlan global(PlanDraw draw) {
    LogicalPlan child = draw.input();
    return Aggregate.global(aggregates(draw, child, draw.oneOf(1, 1, 2)), child);
  }

  static LogicalPlan grouped(PlanDraw draw) {
    LogicalPlan child = draw.input();
    Array<NamedExpression> keys =
        entries(draw, child, keys(draw, child, draw.percent(3) ? 0 : draw.oneOf(1, 1, 1, 2, 2, 3)));
    return Aggregate.grouped(
        keys, aggregates(draw, child, keys.isEmpty() ? 1 : draw.oneOf(0, 1, 1, 1, 2, 2, 3)), child);
  }

  private static Array<NamedExpression> entries(
      PlanDraw draw, LogicalPlan child, Array<Expression> keys) {
    return keys.zipWithIndex(
        (key, i) ->
            key instanceof Column column
                    && child.outputSet().contains(column)
                    && keys.indexOf(key) == i
                ? column
                : draw.alias(key));
  }

  static LogicalPlan groupingSets(PlanDraw draw) {
    LogicalPlan child = draw.input();
    Array<Alias> keys = keys(draw, child, draw.between(1, 2)).map(draw::alias);
    Array<Integer> all = Array.range(0, keys.size());
    Array<Array<Integer>> sets =
        draw.percent(40)
            ? Array.tabulate(keys.size() + 1, all::dropRight)
            : Array.fill(draw.between(1, 3), () -> draw.some(all, 60));
    // Each set may meet the rows in another order, which a comparison of results cannot allow for.
    Array<Alias> aggregates =
        aggregates(draw, child, draw.between(0, 2))
            .filter(
                alias ->
                    ((AggregateCall) alias.expression())
                        .routine()
                        .has(AggregateRoutine.Property.IGNORES_ORDER));
    return new GroupingSets(
        keys, sets, draw.ids().fresh("grouping_id", DataTypes.BIGINT), aggregates, child);
  }

  static AggregateCall call(ExpressionDraw terms) {
    Option<Expression> favourite =
        terms.percent(65)
            ? terms.vocabulary().favourites().calls().aggregate(terms)
            : Option.none();
    return (AggregateCall)
        favourite.getOrElse(() -> terms.pick(terms.vocabulary().aggregates()).apply(terms));
  }

  private static Array<Expression> keys(PlanDraw draw, LogicalPlan child, int count) {
    Array<Expression> keys = Array.fill(count, () -> draw.over(child).key());
    return draw.percent(25) ? keys : keys.distinct();
  }

  private static Array<Alias> aggregates(PlanDraw draw, LogicalPlan child, int count) {
    List<AggregateCall> calls = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      ExpressionDraw terms = draw.over(child);
      AggregateCall call = i > 0 && terms.percent(35) ? sibling(calls.get(0), terms) : call(terms);
      call = call.withDistinct(terms.percent(20));
      calls.add(call.withFilter(terms.percent(12) ? terms.predicate() : Literal.TRUE));
    }
    return Array.ofAll(calls).map(draw::alias);
  }

  /** The same function of another argument, or another function of the same one. */
  private static AggregateCall sibling(AggregateCall first, ExpressionDraw terms) {
    if (first.arguments().size() != 1
        || first.contains(Trait.SUBQUERY)
        || !first.isDeterministic()) {
      return call(terms);
    }
    Expression argument = first.arguments().head();
    if (terms.percent(60)) {
      return (AggregateCall)
          first.withChildren(first.children().update(0, terms.ownLeaf(argument.type())));
    }
    String function =
        argument.type().isNumeric() ? terms.oneOf("count", "min", "max", "sum", "avg") : "count";
    return (AggregateCall) Builtins.call(function, argument);
  }
}
