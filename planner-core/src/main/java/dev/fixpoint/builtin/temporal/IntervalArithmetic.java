package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.cast.TypeFamily.NUMERIC;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.CALENDAR_INTERVAL;

import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.CalendarIntervals;
import dev.fixpoint.value.datetime.IntervalMath;
import io.vavr.collection.Array;
import java.util.function.BiFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.ToLongFunction;

/** The operators whose first operand is an interval. The three kinds of interval never mix. */
final class IntervalArithmetic {
  /** An operation on a calendar interval, which overflows only in ANSI mode. */
  private interface OnCalendar<T> {
    CalendarInterval apply(CalendarInterval interval, T other, boolean isChecked);
  }

  private IntervalArithmetic() {}

  static Expression add(CallSite call) {
    return combine(call, "+", IntervalMath::add, CalendarIntervals::add);
  }

  static Expression subtract(CallSite call) {
    return combine(call, "-", IntervalMath::subtract, CalendarIntervals::subtract);
  }

  static Expression multiply(CallSite call) {
    return scale(call, "*", IntervalMath::multiply, CalendarIntervals::multiply);
  }

  static Expression divide(CallSite call) {
    return scale(call, "/", IntervalMath::divide, CalendarIntervals::divide);
  }

  static Expression quotient(CallSite call) {
    Array<Expression> operands = alike(call);
    if (!(operands.head().type() instanceof IntervalType)) {
      throw call.mismatch("a calendar interval has no fixed length");
    }
    return TemporalArithmetic.operation(
        "div",
        Variants.byAnsi(call),
        operands,
        BIGINT,
        values -> IntervalMath.quotient(values.longValue(0), values.longValue(1)),
        "DIVIDE_BY_ZERO");
  }

  static Expression negate(CallSite call) {
    Evaluator evaluator =
        call.type(0) instanceof IntervalType
            ? counting(values -> IntervalMath.subtract(0, values.longValue(0)))
            : values -> CalendarIntervals.negate(calendar(values, 0), values.settings().isAnsi());
    return TemporalArithmetic.operation(
        "negative", variantFor(call, call.type(0)), call.arguments(), call.type(0), evaluator);
  }

  static Expression abs(CallSite call) {
    Evaluator evaluator =
        call.type(0).is(TypeKind.YEAR_MONTH_INTERVAL)
            ? values -> IntervalMath.abs(values.intValue(0))
            : values -> IntervalMath.abs(values.longValue(0));
    return TemporalArithmetic.operation("abs", call.arguments(), call.type(0), evaluator);
  }

  private static Expression combine(
      CallSite call,
      String symbol,
      LongBinaryOperator counts,
      OnCalendar<CalendarInterval> calendars) {
    Array<Expression> operands = alike(call);
    DataType type = operands.head().type();
    Evaluator evaluator =
        type instanceof IntervalType
            ? counting(values -> counts.applyAsLong(values.longValue(0), values.longValue(1)))
            : values ->
                calendars.apply(
                    calendar(values, 0), calendar(values, 1), values.settings().isAnsi());
    return TemporalArithmetic.operation(symbol, variantFor(call, type), operands, type, evaluator);
  }

  private static Expression scale(
      CallSite call,
      String symbol,
      BiFunction<Long, Number, Long> counts,
      OnCalendar<Double> calendars) {
    Array<Expression> operands = Array.of(call.argument(0), call.coerced(1, NUMERIC));
    if (!(call.type(0) instanceof IntervalType interval)) {
      return TemporalArithmetic.operation(
          symbol,
          Variants.byAnsi(call),
          operands,
          CALENDAR_INTERVAL,
          values ->
              calendars.apply(
                  calendar(values, 0), values.doubleValue(1), values.settings().isAnsi()),
          "INTERVAL_DIVIDED_BY_ZERO");
    }
    return TemporalArithmetic.operation(
        symbol,
        operands,
        interval.start().isYearMonth() ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND,
        counting(values -> counts.apply(values.longValue(0), (Number) values.value(1))));
  }

  private static Settings variantFor(CallSite call, DataType interval) {
    return call.settings().variant(interval.is(TypeKind.CALENDAR_INTERVAL), false);
  }

  private static Array<Expression> alike(CallSite call) {
    return call.coercion().unify(call.arguments(), "the intervals");
  }

  /** Gives a count of months or microseconds the class that the result's type needs. */
  private static Evaluator counting(ToLongFunction<Arguments> count) {
    return values -> {
      long result = count.applyAsLong(values);
      if (values.resultType().is(TypeKind.YEAR_MONTH_INTERVAL)) {
        return IntervalMath.months(result);
      }
      return result;
    };
  }

  private static CalendarInterval calendar(Arguments values, int index) {
    return (CalendarInterval) values.value(index);
  }
}
