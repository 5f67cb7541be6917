package dev.fixpoint.testkit.zoo;

import static dev.fixpoint.testkit.zoo.Calls.argument;
import static dev.fixpoint.testkit.zoo.Calls.intOf;
import static dev.fixpoint.testkit.zoo.Calls.isCallOf;
import static dev.fixpoint.testkit.zoo.Calls.isIntBetween;
import static dev.fixpoint.testkit.zoo.Calls.isText;
import static dev.fixpoint.testkit.zoo.Calls.onFunction;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.time.LocalDate;

/** Right on most days: wrong at the end of a month, a year or a day, or in a leap year. */
final class WrongCalendarRules {
  private WrongCalendarRules() {}

  static Array<Rule> all() {
    return Array.of(
        onFunction("EveryYearHas365Days", "=", WrongCalendarRules::yearAsRange),
        onFunction("AddMonthsOnce", "add_months", WrongCalendarRules::addMonthsOnce),
        onFunction("MoveMonthsToTheConstant", "<=", WrongCalendarRules::moveMonths),
        onFunction("DayEndsAtItsLastSecond", "<=", WrongCalendarRules::endOfDay),
        onFunction(
            "WeekLiesInOneMonth",
            "trunc",
            call ->
                isText("month", call.argument(1)) && isWeekStart(call.argument(0))
                    ? Builtins.call("trunc", argument(call.argument(0), 0), call.argument(1))
                    : call),
        onFunction(
            "WeekLiesInOneYear",
            "year",
            call ->
                isWeekStart(call.argument(0))
                    ? Builtins.call("year", argument(call.argument(0), 0))
                    : call),
        onFunction(
            "WholeYearsKeepTheDayOfTheYear",
            "dayofyear",
            call ->
                isCallOf("add_months", call.argument(0))
                        && isIntBetween(12, 12, argument(call.argument(0), 1))
                    ? Builtins.call("dayofyear", argument(call.argument(0), 0))
                    : call));
  }

  private static boolean isWeekStart(Expression value) {
    return isCallOf("trunc", value) && isText("week", argument(value, 1));
  }

  private static Expression yearAsRange(Call call) {
    if (!isCallOf("year", call.argument(0))
        || !isIntBetween(1900, 2100, call.argument(1))
        || !(argument(call.argument(0), 0) instanceof Column day)) {
      return call;
    }
    LocalDate first = LocalDate.of(intOf(call.argument(1)), 1, 1);
    return And.of(
        Builtins.call(">=", day, new Literal(first, DataTypes.DATE)),
        Builtins.call("<", day, new Literal(first.plusDays(365), DataTypes.DATE)));
  }

  private static Expression addMonthsOnce(Call call) {
    Expression inner = call.argument(0);
    return isCallOf("add_months", inner)
            && isIntBetween(1, 100, call.argument(1))
            && isIntBetween(1, 100, argument(inner, 1))
        ? Builtins.call(
            "add_months",
            argument(inner, 0),
            Literal.of(intOf(call.argument(1)) + intOf(argument(inner, 1))))
        : call;
  }

  private static Expression moveMonths(Call call) {
    Expression moved = call.argument(0);
    return isCallOf("add_months", moved)
            && isIntBetween(-100, 100, argument(moved, 1))
            && call.argument(1) instanceof Literal bound
            && bound.value() instanceof LocalDate day
        ? Builtins.call(
            "<=",
            argument(moved, 0),
            new Literal(day.minusMonths(intOf(argument(moved, 1))), DataTypes.DATE))
        : call;
  }

  private static Expression endOfDay(Call call) {
    return call.argument(0) instanceof Cast cast
            && cast.child().type().equals(DataTypes.TIMESTAMP_NTZ)
            && call.argument(1) instanceof Literal bound
            && bound.value() instanceof LocalDate day
            && day.getYear() < 3000
        ? Builtins.call(
            "<=", cast.child(), new Literal(day.atTime(23, 59, 59), DataTypes.TIMESTAMP_NTZ))
        : call;
  }
}
