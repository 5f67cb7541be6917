package dev.fixpoint.builtin.collection;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;

import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.datetime.Timestamps;
import dev.fixpoint.value.number.Integers;
import io.vavr.collection.Array;
import java.math.BigInteger;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** {@code sequence}: the integers, dates or timestamps from a start to a stop, both included. */
public final class SequenceFunction {
  private static final TypeFamily INTERVAL =
      TypeFamily.ofKinds(
          "interval",
          TypeKind.YEAR_MONTH_INTERVAL,
          TypeKind.DAY_TIME_INTERVAL,
          TypeKind.CALENDAR_INTERVAL);
  private static final TypeFamily POINT_IN_TIME =
      TypeFamily.ofKinds(
          "date or timestamp", TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMP_NTZ);
  private static final int DAYS_IN_SHORTEST_MONTH = 28;

  private SequenceFunction() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        named("sequence").overload(takes(ANY, ANY).optional(ANY), SequenceFunction::bind));
  }

  private static Expression bind(CallSite call) {
    boolean stepsByInterval = call.size() > 2 && INTERVAL.matches(call.type(2));
    int alike = stepsByInterval ? 2 : call.size();
    Array<Expression> arguments =
        call.withArguments(call.arguments().take(alike))
            .unifiedArguments()
            .appendAll(call.arguments().drop(alike));
    DataType type = arguments.head().type();
    if (!(type.isIntegral() && !stepsByInterval) && !(POINT_IN_TIME.matches(type) && alike == 2)) {
      throw call.mismatch("expected integers, or dates or timestamps with an interval as the step");
    }
    Evaluator body =
        type.isIntegral() ? SequenceFunction::integers : SequenceFunction::pointsInTime;
    return new Call(
        Variants.routine(
            call.name(),
            call.settings().variant(false, type.is(TypeKind.TIMESTAMP)),
            NullBehavior.IFF_NULL_ARGUMENT,
            body),
        arguments,
        new ArrayType(type));
  }

  private static Object integers(Arguments values) {
    long start = values.longValue(0);
    long stop = values.longValue(1);
    long step = values.size() > 2 ? values.longValue(2) : start <= stop ? 1 : -1;
    return Elements.tabulate(
        length(start, stop, BigInteger.valueOf(step), values),
        i -> Integers.narrow(start + i * step, values.type(0)));
  }

  /** Each element is counted from the start, so a short month does not shift those after it. */
  private static Object pointsInTime(Arguments values) {
    long start = Timestamps.micros(values.value(0));
    long stop = Timestamps.micros(values.value(1));
    CalendarInterval step =
        values.size() > 2
            ? asInterval(values.value(2))
            : new CalendarInterval(0, start <= stop ? 1 : -1, 0);
    if (values.type(0).is(TypeKind.DATE)
        && step.months() == 0
        && step.days() == 0
        && step.microseconds() / Micros.PER_DAY == 0) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE", "the step of a sequence of dates must be at least a day");
    }
    BigInteger shortestStep =
        BigInteger.valueOf((long) DAYS_IN_SHORTEST_MONTH * step.months() + step.days())
            .multiply(BigInteger.valueOf(Micros.PER_DAY))
            .add(BigInteger.valueOf(step.microseconds()));
    ZonedDateTime first = Timestamps.zoned(values.value(0), values.settings().zone());
    ZonedDateTime last = Timestamps.zoned(values.value(1), values.settings().zone());
    // A day is shorter when clocks are put forward, which can make room for one more element.
    long most = length(start, stop, shortestStep, values) + (start == stop ? 0L : 1L);
    List<Object> result = new ArrayList<>();
    for (long i = 0; i < most; i++) {
      ZonedDateTime point =
          first
              .plusMonths(i * step.months())
              .plusDays(i * step.days())
              .plus(Duration.of(step.microseconds(), ChronoUnit.MICROS).multipliedBy(i));
      if (start <= stop ? point.isAfter(last) : point.isBefore(last)) {
        break;
      }
      result.add(Timestamps.valueOf(point, values.type(0)));
    }
    return result;
  }

  private static int length(long start, long stop, BigInteger step, Arguments call) {
    if (start == stop) {
      return 1;
    }
    if (step.signum() != Long.compare(stop, start)) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE", "the step of a sequence must lead from its start to its stop");
    }
    BigInteger steps = BigInteger.valueOf(stop).subtract(BigInteger.valueOf(start)).divide(step);
    int length =
        Elements.checkedLength(steps.min(BigInteger.valueOf(Integer.MAX_VALUE)).longValue() + 1);
    call.environment().budget().spend(length);
    return length;
  }

  private static CalendarInterval asInterval(Object step) {
    return step instanceof Integer months
        ? new CalendarInterval(months, 0, 0)
        : step instanceof Long micros
            ? new CalendarInterval(0, (int) (micros / Micros.PER_DAY), micros % Micros.PER_DAY)
            : (CalendarInterval) step;
  }
}
