package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.cast.TypeFamily.ANY_TIME;
import static dev.fixpoint.cast.TypeFamily.ANY_TIMESTAMP;
import static dev.fixpoint.cast.TypeFamily.DAY_TIME_INTERVAL;
import static dev.fixpoint.cast.TypeFamily.YEAR_MONTH_INTERVAL;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.type.DataTypes.CALENDAR_INTERVAL;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;

import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.IntervalType.Unit;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.TypePattern;
import dev.fixpoint.value.datetime.CalendarIntervals;
import dev.fixpoint.value.datetime.Dates;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.datetime.Times;
import dev.fixpoint.value.datetime.Timestamps;
import io.vavr.collection.Array;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/** Moves a date, time or timestamp by an amount, and finds the interval between two. */
final class DateTimeArithmetic {
  /** A number of days; nothing is narrowed to it. */
  static final TypeFamily DAYS =
      TypeFamily.ofKinds("int", TypeKind.TINYINT, TypeKind.SMALLINT, TypeKind.INT);

  static final TypeFamily TIME_OR_STRING =
      ANY_TIME.casting(new TimeType(Micros.DIGITS), TypeKind.STRING);

  private static final IntervalType WHOLE_DAYS = new IntervalType(Unit.DAY, Unit.DAY);
  private static final TypeFamily DATE_OR_STRING = exactly(DATE).casting(DATE, TypeKind.STRING);
  private static final TypeFamily AMOUNT =
      oneOf(DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL, exactly(CALENDAR_INTERVAL));

  private static final TypeFamily TIMESTAMP_OR_LESS =
      exactly(TIMESTAMP).casting(TIMESTAMP, TypeKind.STRING, TypeKind.DATE);
  private static final TypeFamily TIMESTAMP_NTZ_OR_LESS =
      exactly(TIMESTAMP_NTZ)
          .casting(TIMESTAMP_NTZ, TypeKind.STRING, TypeKind.DATE, TypeKind.TIMESTAMP);

  private DateTimeArithmetic() {}

  static Expression plus(CallSite call) {
    return move(call, "+", 1);
  }

  static Expression minus(CallSite call) {
    return move(call, "-", -1);
  }

  static Expression difference(CallSite call) {
    boolean hasString =
        call.type(1).is(TypeKind.STRING)
            || (call.type(0).is(TypeKind.STRING) && !call.type(1).is(TypeKind.DATE));
    if (hasString && call.coercion().special().followsHive()) {
      throw call.mismatch("with ANSI mode off, the string must be cast first");
    }
    if (call.type(0).is(TypeKind.TIME) || call.type(1).is(TypeKind.TIME)) {
      return subtraction(
          call,
          TIME_OR_STRING,
          new IntervalType(Unit.HOUR, Unit.SECOND),
          values ->
              ChronoUnit.MICROS.between((LocalTime) values.value(1), (LocalTime) values.value(0)));
    }
    if (!ANY_TIMESTAMP.matches(call.type(0)) && !ANY_TIMESTAMP.matches(call.type(1))) {
      return subtraction(
          call,
          DATE_OR_STRING,
          WHOLE_DAYS,
          values ->
              Dates.intervalBetween((LocalDate) values.value(1), (LocalDate) values.value(0)));
    }
    boolean zoneless =
        call.type(0).is(TypeKind.TIMESTAMP_NTZ) || call.type(1).is(TypeKind.TIMESTAMP_NTZ);
    return subtraction(
        call,
        zoneless ? TIMESTAMP_NTZ_OR_LESS : TIMESTAMP_OR_LESS,
        IntervalType.DAY_TO_SECOND,
        values ->
            Timestamps.between(
                TimestampFunctions.local(values, 1),
                TimestampFunctions.local(values, 0),
                ChronoUnit.MICROS));
  }

  private static Expression subtraction(
      CallSite call, TypePattern operand, DataType type, Evaluator body) {
    Array<Expression> operands = Array.of(call.coerced(0, operand), call.coerced(1, operand));
    return TemporalArithmetic.operation(
        "-", Variants.byZoneOfTimestamps(call.withArguments(operands)), operands, type, body);
  }

  private static Expression move(CallSite call, String symbol, int direction) {
    DataType point = call.type(0);
    if (point.is(TypeKind.DATE) && keepsDate(call.type(1))) {
      boolean hasTimeOfDay =
          call.type(1).is(TypeKind.CALENDAR_INTERVAL) && !call.settings().isAnsi();
      boolean wraps = DAYS.matches(call.type(1));
      return TemporalArithmetic.operation(
          symbol,
          call.settings().variant(hasTimeOfDay || wraps, hasTimeOfDay),
          call.arguments(),
          DATE,
          values -> moveDate(values, direction));
    }
    if (point instanceof TimeType time) {
      Expression amount = call.coerced(1, DAY_TIME_INTERVAL);
      boolean fractional = ((IntervalType) amount.type()).end() == Unit.SECOND;
      return TemporalArithmetic.operation(
          symbol,
          Array.of(call.argument(0), amount),
          new TimeType(Math.max(time.precision(), fractional ? Micros.DIGITS : 0)),
          values -> Times.plus((LocalTime) values.value(0), direction * values.longValue(1)));
    }
    boolean textual = point.is(TypeKind.STRING);
    if (textual && call.type(1).is(TypeKind.YEAR_MONTH_INTERVAL)) {
      throw call.mismatch("a string cannot be moved by years or months");
    }
    Array<Expression> operands = Array.of(call.coerced(0, ANY_TIMESTAMP), call.coerced(1, AMOUNT));
    Expression moved =
        TemporalArithmetic.operation(
            symbol,
            Variants.byZoneOfTimestamps(call.withArguments(operands)),
            operands,
            operands.head().type(),
            values -> Timestamps.valueOf(moveTimestamp(values, direction), values.resultType()));
    return textual ? call.coercion().cast(moved, STRING) : moved;
  }

  /** Any other amount makes a timestamp of a date. */
  private static boolean keepsDate(DataType amount) {
    return DAYS.matches(amount)
        || amount.equals(WHOLE_DAYS)
        || amount.is(TypeKind.YEAR_MONTH_INTERVAL)
        || amount.is(TypeKind.CALENDAR_INTERVAL);
  }

  private static LocalDate moveDate(Arguments values, int direction) {
    LocalDate date = (LocalDate) values.value(0);
    return switch (values.type(1).kind()) {
      case CALENDAR_INTERVAL ->
          values.settings().isAnsi()
              ? Dates.plus(date, calendarAmount(values, direction))
              : moveTimestamp(values, direction).toLocalDate();
      case YEAR_MONTH_INTERVAL -> Dates.plusMonths(date, direction * values.longValue(1));
      case DAY_TIME_INTERVAL ->
          Dates.plusDays(date, direction * (values.longValue(1) / Micros.PER_DAY));
      default -> plusDays(values, direction);
    };
  }

  /** With ANSI mode off, the count of days since 1970 wraps like any int. */
  static LocalDate plusDays(Arguments values, int direction) {
    LocalDate date = (LocalDate) values.value(0);
    long days = direction * values.longValue(1);
    int wrapped = (int) (date.toEpochDay() + days);
    return values.settings().isAnsi() ? Dates.plusDays(date, days) : LocalDate.ofEpochDay(wrapped);
  }

  private static ZonedDateTime moveTimestamp(Arguments values, int direction) {
    ZonedDateTime timestamp = TimestampFunctions.zoned(values, 0);
    if (values.type(1).is(TypeKind.CALENDAR_INTERVAL)) {
      return Timestamps.plus(timestamp, calendarAmount(values, direction));
    }
    ChronoUnit unit =
        values.type(1).is(TypeKind.YEAR_MONTH_INTERVAL) ? ChronoUnit.MONTHS : ChronoUnit.MICROS;
    return direction > 0
        ? Timestamps.plus(timestamp, values.longValue(1), unit)
        : Timestamps.minus(timestamp, values.longValue(1), unit);
  }

  private static CalendarInterval calendarAmount(Arguments values, int direction) {
    CalendarInterval amount = (CalendarInterval) values.value(1);
    return direction > 0 ? amount : CalendarIntervals.negate(amount, true);
  }
}
