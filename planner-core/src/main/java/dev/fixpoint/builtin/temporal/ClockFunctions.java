package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.cast.TypeFamily.INTEGRAL;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;

import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.Micros;
import dev.fixpoint.value.datetime.Times;
import dev.fixpoint.value.datetime.Timestamps;
import io.vavr.collection.Array;
import java.time.ZonedDateTime;

/** Functions that give the moment at which the query started. */
public final class ClockFunctions {
  private ClockFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        now(DATE, "current_date", "curdate"),
        timestamp(TIMESTAMP, "current_timestamp", "now"),
        timestamp(TIMESTAMP_NTZ, "localtimestamp"),
        clock("current_time", "localtime")
            .dependingOn(Variants::byZone)
            .overload(
                takes().optional(INTEGRAL, Literal.of(Micros.DIGITS)),
                ClockFunctions::timeType,
                values -> Times.truncate(start(values).toLocalTime(), values.intValue(0))),
        named("current_timezone")
            .overload(takes(), call -> Literal.of(call.settings().get(Settings.TIME_ZONE).get())));
  }

  private static ScalarFunction clock(String name, String... aliases) {
    return named(name, aliases).neverNull().total().constantWithinQuery();
  }

  private static SqlFunction timestamp(DataType type, String name, String... aliases) {
    SqlFunction plain = now(type, name);
    return now(type, name, aliases)
        .overload(
            takes(INTEGRAL),
            call -> {
              if (((Number) call.nonNullConstant(0)).longValue() != Micros.DIGITS) {
                throw SqlException.unsupported(
                    "a timestamp with other than " + Micros.DIGITS + " digits of a second");
              }
              return plain.asBuiltin().bind(call.withArguments(Array.empty()));
            });
  }

  private static ScalarFunction now(DataType type, String name, String... aliases) {
    return clock(name, aliases)
        .dependingOn(call -> call.settings().variant(false, !type.is(TypeKind.TIMESTAMP)))
        .overload(takes(), type, values -> Timestamps.valueOf(start(values), type));
  }

  private static ZonedDateTime start(Arguments values) {
    return values.environment().queryStart().atZone(values.settings().zone());
  }

  private static DataType timeType(CallSite call) {
    long precision = ((Number) call.nonNullConstant(0)).longValue();
    if (precision < 0 || precision > Times.MAX_PRECISION) {
      throw call.mismatch("the precision must be from 0 to " + Times.MAX_PRECISION);
    }
    return new TimeType((int) precision);
  }
}
