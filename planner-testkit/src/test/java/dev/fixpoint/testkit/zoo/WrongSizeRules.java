package dev.fixpoint.testkit.zoo;

import static dev.fixpoint.testkit.zoo.Calls.argument;
import static dev.fixpoint.testkit.zoo.Calls.intOf;
import static dev.fixpoint.testkit.zoo.Calls.isIntBetween;
import static dev.fixpoint.testkit.zoo.Calls.isPlainAggregate;
import static dev.fixpoint.testkit.zoo.Calls.onFunction;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;

/** Right for a few short rows: wrong for a long list, a long string, a large limit or group. */
final class WrongSizeRules {
  private WrongSizeRules() {}

  static Array<Rule> all() {
    return Array.of(
        Rule.on(
            "LargeLimitKeepsEveryGroup",
            Limit.class,
            limit ->
                limit.count() >= 10 && limit.offset() == 0 && limit.child() instanceof Aggregate
                    ? limit.child()
                    : limit),
        Rule.on(
            "HundredRowsAreAll",
            Limit.class,
            limit ->
                limit.count() >= 100 && limit.offset() == 0 && limit.child() instanceof Sort
                    ? limit.child()
                    : limit),
        Rule.on("LargeCountIsNeverMetExactly", Filter.class, WrongSizeRules::strictCount),
        Rule.on("TopRanksAsLimit", Filter.class, WrongSizeRules::ranksAsLimit),
        onFunction(
            "LongListAsSetWithoutNull",
            "in",
            call ->
                call.arguments().size() > 24 && call.arguments().tail().exists(Expression::isNull)
                    ? Expressions.in(
                        call.argument(0), call.arguments().tail().reject(Expression::isNull))
                    : call),
        onFunction(
            "LongPrefixIsTheWholeString",
            "substring",
            call ->
                call.arguments().size() == 3
                        && call.type().equals(DataTypes.STRING)
                        && isIntBetween(1, 1, call.argument(1))
                        && isIntBetween(20, 200, call.argument(2))
                    ? call.argument(0)
                    : call));
  }

  private static LogicalPlan strictCount(Filter filter) {
    Expression test = filter.condition();
    return filter.child() instanceof Aggregate aggregate
            && test.is(Operator.GREATER_OR_EQUAL)
            && isIntBetween(8, 50, argument(test, 1))
            && aggregate
                .aggregates()
                .exists(
                    count ->
                        count.column().equals(argument(test, 0))
                            && isPlainAggregate("count", count.expression()))
        ? new Filter(Builtins.call(">", argument(test, 0), argument(test, 1)), aggregate)
        : filter;
  }

  /** Forgets the rows that tie with the last one. */
  private static LogicalPlan ranksAsLimit(Filter filter) {
    Expression test = filter.condition();
    return filter.child() instanceof Window window
            && window.functions().size() == 1
            && window.partitionBy().isEmpty()
            && window.call(0).function() instanceof WindowOnlyCall rank
            && rank.routine().name().equals("rank")
            && test.is(Operator.LESS_OR_EQUAL)
            && argument(test, 0).equals(window.functions().head().column())
            && isIntBetween(6, 50, argument(test, 1))
        ? new Limit(
            intOf(argument(test, 1)),
            0,
            new Filter(
                Builtins.call("<", argument(test, 0), Literal.of(intOf(argument(test, 1)) + 1)),
                window))
        : filter;
  }
}
