package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.ANY_TIMESTAMP;
import static dev.fixpoint.cast.TypeFamily.DAY_TIME_INTERVAL;
import static dev.fixpoint.cast.TypeFamily.INTEGRAL;
import static dev.fixpoint.cast.TypeFamily.YEAR_MONTH_INTERVAL;
import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;

import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.datetime.Timestamps;
import dev.fixpoint.value.datetime.Truncation;
import dev.fixpoint.value.datetime.Units;
import dev.fixpoint.value.datetime.Zones;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions that compute with timestamps, and convert them between zones and to numbers. */
public final class TimestampFunctions {
  /** Like the next, it takes no string. */
  static final TypeFamily ONLY_NUMBER =
      TypeFamily.of("numeric", DataType::isNumeric).casting(INT, TypeKind.NULL);

  private static final TypeFamily ONLY_TIMESTAMP =
      TypeFamily.ofKinds("timestamp", TypeKind.TIMESTAMP, TypeKind.TIMESTAMP_NTZ)
          .casting(TIMESTAMP, TypeKind.NULL);

  private TimestampFunctions() {}

  public static Array<SqlFunction> functions() {

    TypeFamily width = oneOf(DAY_TIME_INTERVAL, YEAR_MONTH_INTERVAL);
    return Array.of(
        named("date_trunc")
            .dependingOn(Variants::byZoneOfTimestamps)
            .propagatesNull()
            .overload(
                takes(STRING, TIMESTAMP),
                TIMESTAMP,
                yielding(values -> Truncation.of(zoned(values, 1), values.string(0)))),
        named("timestampadd")
            .dependingOn(Variants::byZoneOfTimestamps)
            .strict()
            .overload(
                takes(STRING, BIGINT, ANY_TIMESTAMP),
                call -> call.type(2),
                yielding(TimestampFunctions::add)),
        named("timestampdiff", "timediff")
            .dependingOn(Variants::byZoneOfTimestamps)
            .strict()
            .overload(
                takes(STRING, TIMESTAMP, TIMESTAMP),
                BIGINT,
                values ->
                    Timestamps.between(
                        local(values, 1), local(values, 2), Units.ofCalendar(values.string(0)))),
        total("months_between")
            .dependingOn(Variants::byZoneOfTimestamps)
            .overload(
                takes(TIMESTAMP, TIMESTAMP).optional(BOOLEAN, Literal.TRUE),
                DOUBLE,
                values ->
                    Timestamps.monthsBetween(zoned(values, 0), zoned(values, 1), values.bool(2))),
        named("time_bucket")
            .dependingOn(Variants::byZoneOfTimestamps)
            .strict()
            .overload(
                takes(width, ONLY_TIMESTAMP).optional(ONLY_TIMESTAMP),
                TimestampFunctions::bucketType,
                yielding(TimestampFunctions::bucket)),
        shifting(
            "from_utc_timestamp", (local, zone) -> Timestamps.convert(local, ZoneOffset.UTC, zone)),
        shifting(
            "to_utc_timestamp", (local, zone) -> Timestamps.convert(local, zone, ZoneOffset.UTC)),
        named("convert_timezone")
            .strict()
            .dependingOn(call -> call.settings().variant(false, call.size() == 2))
            .overload(
                takes(STRING, TIMESTAMP_NTZ),
                TIMESTAMP_NTZ,
                values ->
                    Timestamps.convert(local(values, 1), values.settings().zone(), zone(values, 0)))
            .overload(
                takes(STRING, STRING, TIMESTAMP_NTZ),
                TIMESTAMP_NTZ,
                values -> Timestamps.convert(local(values, 2), zone(values, 0), zone(values, 1))),
        named("timestamp_seconds")
            .propagatesNull()
            .overload(ONLY_NUMBER, TIMESTAMP, TimestampFunctions::fromSeconds),
        fromCount("timestamp_millis", Micros.PER_MILLISECOND),
        fromCount("timestamp_micros", 1),
        toCount("unix_seconds", Micros.PER_SECOND),
        toCount("unix_millis", Micros.PER_MILLISECOND),
        toCount("unix_micros", 1));
  }

  private static SqlFunction shifting(
      String name, BiFunction<LocalDateTime, ZoneId, LocalDateTime> shift) {
    return named(name)
        .strict()
        .overload(
            takes(TIMESTAMP, STRING),
            TIMESTAMP,
            values -> shift.apply(local(values, 0), zone(values, 1)).toInstant(ZoneOffset.UTC));
  }

  /** An evaluator whose result is of the call's type, with or without a zone. */
  private static Evaluator yielding(Function<Arguments, @Nullable ZonedDateTime> body) {
    return values -> {
      ZonedDateTime result = body.apply(values);
      return result == null ? null : Timestamps.valueOf(result, values.resultType());
    };
  }

  /** An argument on the clocks of the zone that the call depends on, or else of UTC. */
  static LocalDateTime local(Arguments values, int index) {
    return Timestamps.local(values.value(index), values.settings().zone());
  }

  static ZonedDateTime zoned(Arguments values, int index) {
    return Timestamps.zoned(values.value(index), values.settings().zone());
  }

  private static ZoneId zone(Arguments values, int index) {
    return Zones.named(values.string(index));
  }

  private static ZonedDateTime add(Arguments values) {
    String unit = values.string(0).equalsIgnoreCase("DAYOFYEAR") ? "DAY" : values.string(0);
    TemporalUnit step = Units.ofCalendar(unit);
    ZonedDateTime start = zoned(values, 2);
    // Unlike an interval's, 24 hours are not a day here.
    return Timestamps.plus(
        step.isTimeBased() ? start.withZoneSameInstant(ZoneOffset.UTC) : start,
        values.longValue(1),
        step);
  }

  private static DataType bucketType(CallSite call) {
    if (call.constant(0) instanceof Number width && width.longValue() <= 0) {
      throw call.mismatch("the width of a bucket must be positive");
    }
    if (call.size() > 2 && call.constant(2) != null && !call.type(2).equals(call.type(1))) {
      throw call.mismatch("the origin must be of the timestamp's type");
    }
    return call.type(1);
  }

  private static ZonedDateTime bucket(Arguments values) {
    ZonedDateTime origin =
        values.size() > 2
            ? zoned(values, 2)
            : LocalDate.EPOCH.atStartOfDay(values.settings().zone());
    return values.type(0).is(TypeKind.YEAR_MONTH_INTERVAL)
        ? Timestamps.bucketOfMonths(zoned(values, 1), origin, values.longValue(0))
        : Timestamps.bucketOfMicros(zoned(values, 1), origin, values.longValue(0));
  }

  /** A floating-point number is cut to microseconds and to the range; the others must be exact. */
  private static @Nullable Instant fromSeconds(Number seconds) {
    if (seconds instanceof Double || seconds instanceof Float) {
      double inexact = seconds.doubleValue();
      return Double.isFinite(inexact)
          ? Micros.toInstant((long) (inexact * Micros.PER_SECOND))
          : null;
    }
    return Timestamps.sinceEpoch(
        seconds instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(seconds.longValue()),
        Micros.PER_SECOND);
  }

  private static SqlFunction fromCount(String name, long unit) {
    return named(name)
        .strict()
        .overload(
            INTEGRAL,
            TIMESTAMP,
            (Number count) -> Timestamps.sinceEpoch(BigDecimal.valueOf(count.longValue()), unit));
  }

  private static SqlFunction toCount(String name, long unit) {
    return total(name)
        .overload(
            takes(ONLY_TIMESTAMP),
            BIGINT,
            values -> Math.floorDiv(Micros.of(local(values, 0)), unit));
  }
}
