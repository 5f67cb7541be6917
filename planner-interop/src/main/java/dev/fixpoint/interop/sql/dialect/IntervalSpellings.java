package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTERVALS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;
import static dev.fixpoint.interop.sql.dialect.Uses.second;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Intervals of days and less, as counts of microseconds, and the fields of those of months. */
final class IntervalSpellings {
  private static final Map<String, Long> MICROS =
      Map.of(
          "DAY",
          86_400_000_000L,
          "HOUR",
          3_600_000_000L,
          "MINUTE",
          60_000_000L,
          "SECOND",
          1_000_000L);
  private static final Map<String, Integer> PER_NEXT_UNIT = Map.of("HOUR", 24, "MINUTE", 60);

  private IntervalSpellings() {}

  static void addTo(Spellings spellings, Idioms idioms) {
    Predicate<Use> onDays = first(TypeKind.DAY_TIME_INTERVAL);
    String micros = idioms.microsOf("$1");
    spellings
        .add(
            "extract",
            second(type -> type.is(TypeKind.DAY_TIME_INTERVAL)),
            use -> use.cast(field(use.keyword(0), idioms)))
        .add(
            "extract",
            second(type -> type.is(TypeKind.YEAR_MONTH_INTERVAL)),
            use -> use.cast("extract(" + use.keyword(0) + " FROM $2)"))
        .add(
            Constructs.CAST,
            onDays.and(giving(TypeKind.BIGINT).or(giving(TypeKind.INT))),
            use ->
                use.cast(
                    idioms.quotient(
                        micros, "" + MICROS.get(((IntervalType) use.type(0)).end().name()))))
        .add(
            "/",
            onDays.and(second(DataType::isIntegral)),
            use ->
                "CASE WHEN $2 = 0 AND $1 IS NOT NULL THEN "
                    + idioms.fail("INTERVAL_DIVIDED_BY_ZERO", "$1, $2", "INTERVAL")
                    + " ELSE "
                    + idioms.intervalOfMicros(halfUp(micros, "CAST($2 AS BIGINT)", idioms))
                    + " END")
        .add(
            "*",
            onDays.and(second(type -> type.is(TypeKind.DECIMAL))),
            idioms.intervalOfMicros("round(CAST(" + micros + " AS DECIMAL(19,0)) * $2)"))
        .add(
            "*",
            onDays.and(second(type -> type.is(TypeKind.DOUBLE))),
            idioms.intervalOfMicros(rounded("(" + micros + " * $2)")))
        .add("make_interval", use -> calendarInterval(use, idioms))
        .add("abs", ON_INTERVALS, "greatest($1, -($1))")
        .add("sum", onDays, idioms.intervalOfMicros("sum{" + micros + "}"))
        .add(
            "avg",
            onDays,
            idioms.intervalOfMicros(
                halfUp("CAST(sum{" + micros + "} AS BIGINT)", "count{$1}", idioms)))
        .add("make_ym_interval", arity(2), "$1 * INTERVAL '1 year' + $2 * INTERVAL '1 month'")
        .add(
            "make_dt_interval",
            arity(4),
            "$1 * INTERVAL '1 day' + $2 * INTERVAL '1 hour' + $3 * INTERVAL '1 minute' + "
                + idioms.intervalOfMicros("$4 * 1000000"));
  }

  /** Half away from zero, whatever the engine's own way with doubles. */
  private static String rounded(String number) {
    return "trunc(#) + trunc((# - trunc(#)) * 2)".replace("#", number);
  }

  private static @Nullable String calendarInterval(Use use, Idioms idioms) {
    Array<String> parts =
        Array.of("year", "month", "week", "day", "hour", "minute")
            .zipWithIndex((unit, i) -> "$" + (i + 1) + " * INTERVAL '1 " + unit + "'")
            .append(idioms.intervalOfMicros("$7 * 1000000"));
    return use.size() == 0 ? null : parts.take(use.size()).mkString(" + ");
  }

  private static String field(String unit, Idioms idioms) {
    String micros = idioms.microsOf("$2");
    if (unit.equals("SECOND")) {
      return micros + " % " + MICROS.get("MINUTE") + " * 0.000001";
    }
    String whole = idioms.quotient(micros, "" + MICROS.get(unit));
    return unit.equals("DAY") ? whole : "(" + whole + ") % " + PER_NEXT_UNIT.get(unit);
  }

  /** The remainder adds one step away from zero if it is at least half the divisor. */
  private static String halfUp(String dividend, String divisor, Idioms idioms) {
    return idioms.quotient(dividend, divisor)
        + " + ("
        + idioms.quotient(dividend + " % " + divisor + " * 2", divisor)
        + ")";
  }
}
