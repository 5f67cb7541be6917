package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.ANY_TIME;
import static dev.fixpoint.cast.TypeFamily.INTEGRAL;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.expr.NullBehavior.IFF_NULL_ARGUMENT;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.PatternEvaluator;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.TypePattern;
import dev.fixpoint.value.datetime.DateTimeParser;
import dev.fixpoint.value.datetime.DateTimePattern;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.datetime.Times;
import dev.fixpoint.value.datetime.Units;
import io.vavr.collection.Array;
import java.time.LocalTime;

/** Functions that make times of day and compute with them. */
public final class TimeFunctions {
  private static final DataType TIME = new TimeType(Micros.DIGITS);

  private static final String CANNOT_PARSE = "CANNOT_PARSE_TIME";

  private TimeFunctions() {}

  public static Array<SqlFunction> functions() {
    TypeFamily time = DateTimeArithmetic.TIME_OR_STRING;
    TypeFamily text = exactly(STRING);
    Evaluator cast = values -> Times.truncate(parse(values.string(0)), Micros.DIGITS);
    PatternEvaluator.Body<DateTimePattern> byPattern =
        (pattern, values) -> pattern.parseTime(values.string(0));

    return Array.of(
        named("make_time")
            .strict()
            .overload(INT, INT, DataTypes.decimal(16, Micros.DIGITS), TIME, Times::of),
        named("to_time")
            .strict()
            .overload(takes(text), TIME, cast)
            .overload(
                takes(text, text),
                PatternEvaluator.binder(
                    IFF_NULL_ARGUMENT, TIME, DateTimePattern::forParsing, byPattern)),
        named("try_to_time")
            .propagatesNull()
            .total()
            .overload(takes(text), TIME, Declarations.nullInsteadOf(cast, CANNOT_PARSE))
            .overload(
                takes(text, text),
                PatternEvaluator.lenientBinder(
                    CANNOT_PARSE, TIME, DateTimePattern::forParsing, byPattern)),
        named("time_diff")
            .strict()
            .overload(
                STRING,
                time,
                time,
                BIGINT,
                (String unit, LocalTime start, LocalTime end) ->
                    start.until(end, Units.ofClock(unit))),
        named("time_trunc")
            .strict()
            .overload(
                takes(STRING, time),
                call -> call.type(1),
                values ->
                    ((LocalTime) values.value(1)).truncatedTo(Units.ofClock(values.string(0)))),
        fromCount("time_from_seconds", TimestampFunctions.ONLY_NUMBER, Micros.PER_SECOND),
        fromCount("time_from_millis", INTEGRAL, Micros.PER_MILLISECOND),
        fromCount("time_from_micros", INTEGRAL, 1),
        total("time_to_seconds")
            .overload(
                ANY_TIME,
                DataTypes.decimal(14, Micros.DIGITS),
                (LocalTime value) -> Micros.toSeconds(Times.micros(value))),
        total("time_to_millis")
            .overload(
                ANY_TIME,
                BIGINT,
                (LocalTime value) -> Times.micros(value) / Micros.PER_MILLISECOND),
        total("time_to_micros").overload(ANY_TIME, BIGINT, Times::micros));
  }

  private static LocalTime parse(String text) {
    LocalTime time = DateTimeParser.time(text);
    if (time == null) {
      throw new SqlException(CANNOT_PARSE, "'" + text + "' is no time");
    }
    return time;
  }

  private static SqlFunction fromCount(String name, TypePattern count, long unit) {
    return named(name)
        .strict()
        .overload(count, TIME, (Number units) -> Times.sinceMidnight(units, unit));
  }
}
