package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.cast.TypeFamily.ANY_TIME;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.CALENDAR_INTERVAL;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.CalendarIntervals;
import dev.fixpoint.value.datetime.IntervalMath;
import dev.fixpoint.value.datetime.Intervals;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.datetime.Timestamps;
import dev.fixpoint.value.datetime.Zones;
import io.vavr.collection.Array;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;

/** Functions that make timestamps and intervals from their fields. */
public final class DateTimeConstructors {
  private static final Signature FIELDS =
      takes(INT, INT, INT, INT, INT, DataTypes.decimal(16, Micros.DIGITS));
  private static final Signature DATE_AND_TIME = takes(exactly(DATE), ANY_TIME);
  private static final DataType SECONDS = DataTypes.decimal(18, Micros.DIGITS);
  private static final String[] BAD_FIELDS = {
    "DATETIME_FIELD_OUT_OF_BOUNDS", "INVALID_FRACTION_OF_SECOND"
  };
  private static final Literal ZERO = Literal.of(0);

  private DateTimeConstructors() {}

  public static Array<SqlFunction> functions() {
    TypeFamily zone = exactly(STRING);
    Signature dateAlone = takes(exactly(DATE)).optional(ANY_TIME).optional(zone);
    return Array.of(
            timestamps("make_timestamp", TIMESTAMP, FIELDS.optional(STRING), dateAlone),
            timestamps(
                "make_timestamp_ltz",
                TIMESTAMP,
                FIELDS.optional(STRING),
                DATE_AND_TIME.optional(zone)),
            timestamps("make_timestamp_ntz", TIMESTAMP_NTZ, FIELDS, DATE_AND_TIME),
            intervals())
        .flatMap(functions -> functions);
  }

  /** A function and its {@code try_} form, which still fails for an unknown zone. */
  private static Array<SqlFunction> timestamps(
      String name, DataType type, Signature fields, Signature dateAndTime) {
    Evaluator ofFields = DateTimeConstructors::ofFields;
    Evaluator ofDateAndTime = DateTimeConstructors::ofDateAndTime;
    Evaluator orNull = Declarations.nullInsteadOf(ofFields, BAD_FIELDS);
    return Array.of(
        named(name)
            .overload(fields, binder(type, NullBehavior.IFF_NULL_ARGUMENT, ofFields, BAD_FIELDS))
            .overload(dateAndTime, binder(type, NullBehavior.IFF_NULL_ARGUMENT, ofDateAndTime)),
        named("try_" + name)
            .overload(fields, binder(type, NullBehavior.PROPAGATES, orNull))
            .overload(dateAndTime, binder(type, NullBehavior.PROPAGATES, ofDateAndTime)));
  }

  /** With ANSI mode off, the call gives NULL instead of the errors that are named. */
  private static ScalarFunction.Binder binder(
      DataType declared, NullBehavior nulls, Evaluator body, String... errorClasses) {
    return call -> {
      DataType type = Variants.timestampType(call, declared);
      boolean usesSessionZone =
          type.is(TypeKind.TIMESTAMP) && !call.type(call.size() - 1).is(TypeKind.STRING);
      Settings variant =
          Variants.withTimestampType(
              call.settings().variant(errorClasses.length > 0, usesSessionZone), call);
      return new Call(
          Variants.routine(call.name(), variant, nulls, body, errorClasses),
          call.arguments(),
          type);
    };
  }

  private static Object ofFields(Arguments values) {
    return inZone(
        values,
        Timestamps.of(
            values.intValue(0),
            values.intValue(1),
            values.intValue(2),
            values.intValue(3),
            values.intValue(4),
            values.decimal(5)));
  }

  private static Object ofDateAndTime(Arguments values) {
    LocalTime time = values.size() > 1 ? (LocalTime) values.value(1) : LocalTime.MIDNIGHT;
    return inZone(values, ((LocalDate) values.value(0)).atTime(time));
  }

  private static Object inZone(Arguments values, LocalDateTime local) {
    ZoneId zone =
        values.value(values.size() - 1) instanceof String name
            ? Zones.named(name)
            : values.settings().zone();
    return Timestamps.valueOf(local.atZone(zone), values.resultType());
  }

  private static Array<SqlFunction> intervals() {
    Evaluator calendar =
        values ->
            CalendarIntervals.of(
                values.intValue(0),
                values.intValue(1),
                values.intValue(2),
                values.intValue(3),
                values.intValue(4),
                values.intValue(5),
                values.decimal(6));
    return Array.of(
        named("make_interval")
            .overload(
                optionalInts(takes(), 6).optional(SECONDS, ZERO),
                Variants.nullUnlessAnsi(CALENDAR_INTERVAL, calendar, "ARITHMETIC_OVERFLOW")),
        named("try_make_interval")
            .propagatesNull()
            .total()
            .overload(
                optionalInts(takes(INT), 5).optional(SECONDS, ZERO),
                CALENDAR_INTERVAL,
                Declarations.nullInsteadOf(calendar, "ARITHMETIC_OVERFLOW")),
        named("make_ym_interval")
            .strict()
            .overload(
                optionalInts(takes(), 2),
                IntervalType.YEAR_TO_MONTH,
                values ->
                    IntervalMath.months(
                        Intervals.MONTHS_PER_YEAR * values.longValue(0) + values.longValue(1))),
        named("make_dt_interval")
            .strict()
            .overload(
                optionalInts(takes(), 3).optional(SECONDS, ZERO),
                IntervalType.DAY_TO_SECOND,
                values ->
                    IntervalMath.micros(
                        values.intValue(0),
                        values.intValue(1),
                        values.intValue(2),
                        values.decimal(3))));
  }

  private static Signature optionalInts(Signature start, int count) {
    return count == 0 ? start : optionalInts(start.optional(INT, ZERO), count - 1);
  }
}
