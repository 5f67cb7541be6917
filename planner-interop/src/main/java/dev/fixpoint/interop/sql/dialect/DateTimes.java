package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_DATES;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_FLOATS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTERVALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_STRINGS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_TIMESTAMPS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;
import static dev.fixpoint.interop.sql.dialect.Uses.is;
import static dev.fixpoint.interop.sql.dialect.Uses.second;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spelling;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.time.DayOfWeek;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Dates, timestamps and intervals in DuckDB and PostgreSQL. The templates are written for
 * timestamps without a zone; an engine's class says how it gets from its own to those, and back.
 */
final class DateTimes {
  private static final Map<String, String> FIELDS =
      Map.ofEntries(
          Map.entry("YEAR", "extract(YEAR FROM $)"),
          Map.entry("YEAROFWEEK", "extract(ISOYEAR FROM $)"),
          Map.entry("QUARTER", "extract(QUARTER FROM $)"),
          Map.entry("MONTH", "extract(MONTH FROM $)"),
          Map.entry("WEEK", "extract(WEEK FROM $)"),
          Map.entry("DAY", "extract(DAY FROM $)"),
          Map.entry("DAYOFWEEK", "extract(DOW FROM $) + 1"),
          Map.entry("DAYOFWEEK_ISO", "extract(ISODOW FROM $)"),
          Map.entry("DOY", "extract(DOY FROM $)"),
          Map.entry("HOUR", "extract(HOUR FROM $)"),
          Map.entry("MINUTE", "extract(MINUTE FROM $)"),
          Map.entry("SECOND", "extract(MICROSECONDS FROM $) * 0.000001"));

  private static final Map<String, String> PERIODS =
      Map.of("YYYY", "YEAR", "YY", "YEAR", "MM", "MONTH", "MON", "MONTH", "DD", "DAY");

  private static final Map<String, Long> MICROS_PER_UNIT =
      Map.of(
          "MICROSECOND",
          1L,
          "MILLISECOND",
          1_000L,
          "SECOND",
          1_000_000L,
          "MINUTE",
          60_000_000L,
          "HOUR",
          3_600_000_000L,
          "DAY",
          86_400_000_000L,
          "WEEK",
          604_800_000_000L);
  private static final Map<String, Integer> MONTHS_PER_UNIT =
      Map.of("MONTH", 1, "QUARTER", 3, "YEAR", 12);
  private static final String EPOCH = "TIMESTAMP '1970-01-01'";

  private final Spellings spellings;
  private final Idioms idioms;
  private final UnaryOperator<String> inUtc;

  /**
   * @param inUtc turns an instant into the wall clock of UTC, and that back into an instant
   */
  private DateTimes(Spellings spellings, Idioms idioms, UnaryOperator<String> inUtc) {
    this.idioms = idioms;
    this.spellings = spellings;
    this.inUtc = inUtc;
  }

  static DateTimes addTo(Spellings spellings, Idioms idioms, UnaryOperator<String> inUtc) {
    DateTimes times = new DateTimes(spellings, idioms, inUtc);
    times.addFields();
    times.addArithmetic();
    times.addCasts();
    times.addCounts();
    times.addTexts();
    TimeZones.addTo(times, idioms);
    IntervalSpellings.addTo(spellings, idioms);
    return times;
  }

  DateTimes add(String names, Predicate<Use> applies, String template) {
    return add(names, applies, use -> Spellings.expand(template, use));
  }

  /** Adds a spelling that takes and gives timestamps without a zone. */
  DateTimes add(String names, Predicate<Use> applies, Spelling zoneless) {
    spellings.add(
        names,
        applies,
        use -> {
          String template = zoneless.template(use);
          if (template == null) {
            return null;
          }
          for (int i = 0; i < use.size(); i++) {
            if (use.type(i).is(TypeKind.TIMESTAMP)) {
              String hole = "$" + (i + 1);
              template =
                  template.replaceAll(
                      "\\" + hole + "(?!\\d)", Matcher.quoteReplacement(inUtc.apply(hole)));
            }
          }
          return use.type().is(TypeKind.TIMESTAMP) ? inUtc.apply(template) : template;
        });
    return this;
  }

  private void addFields() {
    Map.of(
            "year",
            "YEAR",
            "quarter",
            "QUARTER",
            "month",
            "MONTH",
            "weekofyear",
            "WEEK",
            "day",
            "DAY",
            "dayofweek",
            "DAYOFWEEK",
            "dayofyear",
            "DOY",
            "hour",
            "HOUR",
            "minute",
            "MINUTE")
        .forEach((name, field) -> add(name, use -> true, use -> field(field, "$1", use)));
    add(
        "extract",
        second(type -> !StandardValues.isInterval(type)),
        use -> field(use.keyword(0), "$2", use));
    add("second", use -> true, "CAST(floor(extract(SECOND FROM $1)) AS $T)");
    add("weekday", use -> true, "CAST(extract(ISODOW FROM $1) - 1 AS $T)");
    add(
        "trunc",
        use -> period(use, 1).matches("YEAR|QUARTER|MONTH|WEEK"),
        use -> use.cast("date_trunc('" + period(use, 1) + "', CAST($1 AS TIMESTAMP))"));
    add(
        "date_trunc",
        use ->
            period(use, 0).matches("YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|(MILLI|MICRO)?SECOND"),
        use -> "CAST(date_trunc('" + period(use, 0) + "', $2) AS TIMESTAMP)");
  }

  private static @Nullable String field(String name, String hole, Use use) {
    String template = FIELDS.get(name);
    return template == null ? null : use.cast(template.replace("$", hole));
  }

  private static String period(Use use, int index) {
    return PERIODS.getOrDefault(use.keyword(index), use.keyword(index));
  }

  private void addArithmetic() {
    Predicate<Use> any = use -> true;
    Predicate<Use> byInterval = second(IntervalType.class::isInstance);
    add("+ -", ON_DATES.and(second(DataType::isIntegral)), "$1 $F $2")
        .add("+ -", ON_DATES.and(byInterval), "CAST($1 $F $2 AS DATE)")
        .add("+ -", ON_TIMESTAMPS.and(second(StandardValues::isInterval)), "$1 $F $2")
        .add("+ -", ON_DATES.and(DateTimes::addsWholeDays), "CAST($1 $F $2 AS DATE)")
        .add("+ -", ON_INTERVALS, "$1 $F $2")
        .add(
            "-",
            ON_DATES.and(second(type -> type.is(TypeKind.DATE))),
            "($1 - $2) * INTERVAL '1 day'")
        .add("-", ON_TIMESTAMPS.and(second(TypeFamilies::isTimestamp)), "$1 - $2")
        .add("*", ON_INTERVALS.and(second(DataType::isIntegral)), "$1 * $2")
        .add("negative", ON_INTERVALS, "-$1")
        .add("date_add", any, "$1 + $2")
        .add("date_sub", any, "$1 - $2")
        .add("datediff", any, "CAST($1 - $2 AS $T)")
        .add("add_months", any, "CAST($1 + $2 * INTERVAL '1 month' AS DATE)")
        .add(
            "last_day",
            any,
            "CAST(date_trunc('MONTH', CAST($1 AS TIMESTAMP)) + INTERVAL '1 month' AS DATE) - 1")
        .add("make_date", any, "make_date($1, $2, $3)")
        .add("unix_date", any, "CAST($1 - DATE '1970-01-01' AS $T)")
        .add("date_from_unix_date", any, "DATE '1970-01-01' + $1")
        .add(
            "timestampadd",
            use -> MICROS_PER_UNIT.containsKey(use.keyword(0)),
            use -> "$3 + $2 * INTERVAL '1 " + use.keyword(0) + "'")
        .add(
            "timestampadd",
            use -> MONTHS_PER_UNIT.containsKey(use.keyword(0)),
            use -> "$3 + $2 * INTERVAL '" + MONTHS_PER_UNIT.get(use.keyword(0)) + " MONTH'")
        .add("timestampdiff", any, this::difference)
        .add("months_between", use -> use.constant(2) != null, this::monthsBetween)
        .add("next_day", any, DateTimes::nextDay)
        .add(
            "make_timestamp make_timestamp_ntz make_timestamp_ltz",
            arity(6),
            "make_timestamp($1, $2, $3, $4, $5, CAST($6 AS DOUBLE PRECISION))")
        .add("current_date", any, "CAST(now() AT TIME ZONE 'UTC' AS DATE)")
        .add("current_timestamp localtimestamp", any, "now() AT TIME ZONE 'UTC'");
  }

  /** A number that goes up by one with each month. */
  static String monthOf(String moment) {
    return "CAST(extract(YEAR FROM "
        + moment
        + ") * 12 + extract(MONTH FROM "
        + moment
        + ") AS INTEGER)";
  }

  /** An end whose time of day has not come yet counts as the day before, seen from the start. */
  private @Nullable String difference(Use use) {
    Long micros = MICROS_PER_UNIT.get(use.keyword(0));
    if (micros != null) {
      return idioms.quotient(idioms.microsOf("$3 - $2"), micros.toString());
    }
    Integer months = MONTHS_PER_UNIT.get(use.keyword(0));
    if (months == null) {
      return use.refuse("its unit is not a constant");
    }
    String end =
        "CAST($3 AS DATE) + CASE WHEN CAST($3 AS DATE) > CAST($2 AS DATE) AND CAST(CAST($3 AS TIMESTAMP) AS TIME) < CAST(CAST($2 AS TIMESTAMP) AS TIME) THEN -1"
            + " WHEN CAST($3 AS DATE) < CAST($2 AS DATE) AND CAST(CAST($3 AS TIMESTAMP) AS TIME) > CAST(CAST($2 AS TIMESTAMP) AS TIME) THEN 1 ELSE 0 END";
    String days =
        "("
            + monthOf("_t")
            + " - "
            + monthOf("$2")
            + ") * 32 + CAST(extract(DAY FROM _t) - extract(DAY FROM $2) AS BIGINT)";
    return idioms.let("_t", end, idioms.quotient(days, "" + 32 * months));
  }

  /** Between other days than the same or the last of their months, the rest counts in 31 days. */
  private String monthsBetween(Use use) {
    String months = monthOf("$1") + " - " + monthOf("$2");
    UnaryOperator<String> seconds =
        hole ->
            "CAST(extract(DAY FROM #) * 86400 + extract(HOUR FROM #) * 3600 + extract(MINUTE FROM #) * 60 + floor(extract(SECOND FROM #)) AS DOUBLE PRECISION)"
                .replace("#", hole);
    String exact =
        months + " + (" + seconds.apply("$1") + " - " + seconds.apply("$2") + ") / 2678400";
    return "CASE WHEN extract(DAY FROM $1) = extract(DAY FROM $2) OR extract(DAY FROM $1 + INTERVAL '1 day') = 1 AND extract(DAY FROM $2 + INTERVAL '1 day') = 1 THEN "
        + months
        + " ELSE "
        + (is(2, true).test(use) ? "floor((" + exact + ") * 100000000 + 0.5) / 100000000" : exact)
        + " END";
  }

  private static @Nullable String nextDay(Use use) {
    String name = use.keyword(1);
    for (DayOfWeek day : DayOfWeek.values()) {
      if ((name.length() == 2 || name.length() == 3)
          ? day.name().startsWith(name)
          : day.name().equals(name)) {
        return "$1 + CAST(("
            + (day.getValue() + 6)
            + " - extract(ISODOW FROM $1)) % 7 + 1 AS INTEGER)";
      }
    }
    return use.refuse("its day of the week is not a valid constant");
  }

  /** Timestamps from and to counts since 1970. */
  private void addCounts() {
    Predicate<Use> any = use -> true;
    String micros = idioms.microsOf("$1 - " + EPOCH);
    add("unix_micros", any, micros)
        .add(
            "unix_millis",
            any,
            idioms.quotient(micros.replace("$1", "date_trunc('MILLISECOND', $1)"), "1000"))
        .add(
            "timestamp_millis",
            any,
            EPOCH + " + " + idioms.intervalOfMicros("CAST($1 AS BIGINT) * 1000"))
        .add("timestamp_micros", any, EPOCH + " + " + idioms.intervalOfMicros("$1"))
        .add(
            "timestamp_seconds " + Constructs.CAST,
            ON_FLOATS.and(giving(TypeKind.TIMESTAMP)),
            EPOCH
                + " + "
                + idioms.intervalOfMicros("trunc(CAST($1 AS DOUBLE PRECISION) * 1000000)"))
        .add("unix_timestamp", arity(0), "CAST(floor(extract(EPOCH FROM now())) AS BIGINT)");
  }

  private void addTexts() {
    DateFormats formats = new DateFormats(idioms);
    DateParsing parsing = new DateParsing(idioms);
    Predicate<Use> byPattern = ON_STRINGS.and(arity(2));
    Predicate<Use> toMoment =
        ON_STRINGS.and(giving(TypeKind.DATE).or(giving(TypeFamilies::isTimestamp)));
    add("date_format", ON_TIMESTAMPS, use -> formats.format("$1", use))
        .add(
            "from_unixtime",
            use -> true,
            use ->
                formats.format(
                    "(" + EPOCH + " + " + idioms.intervalOfMicros("$1 * 1000000") + ")", use))
        .add(
            "to_date to_timestamp to_timestamp_ltz to_timestamp_ntz",
            byPattern,
            use -> typed(parsing.parse(use, false), use))
        .add("try_to_date try_to_timestamp", byPattern, use -> typed(parsing.parse(use, true), use))
        .add(
            "unix_timestamp to_unix_timestamp",
            byPattern,
            use -> {
              String parsed = parsing.parse(use, false);
              return parsed == null
                  ? null
                  : idioms.quotient(idioms.microsOf(parsed + " - " + EPOCH), "1000000");
            })
        .add(Constructs.CAST, toMoment, use -> typed(parsing.cast(use, false), use))
        .add(Constructs.TRY_CAST, toMoment, use -> typed(parsing.cast(use, true), use));
  }

  private static @Nullable String typed(@Nullable String timestamp, Use use) {
    return timestamp != null && use.type().is(TypeKind.DATE) ? use.cast(timestamp) : timestamp;
  }

  private void addCasts() {
    Predicate<Use> onMoments = ON_DATES.or(ON_TIMESTAMPS);
    add(Constructs.CAST, onMoments.and(giving(TypeKind.DATE)), "CAST($1 AS DATE)");
    add(Constructs.CAST, onMoments.and(giving(TypeFamilies::isTimestamp)), "CAST($1 AS TIMESTAMP)");
  }

  /** Spark fails on a date plus a calendar interval that has a time. */
  private static boolean addsWholeDays(Use use) {
    Expression interval = use.arguments().last();
    return use.constant(1) instanceof CalendarInterval constant
        ? constant.microseconds() == 0
        : interval.isBuiltin("make_interval")
            && Array.range(4, interval.children().size())
                .map(interval.children()::get)
                .forAll(
                    part ->
                        part.isFoldable()
                            && !part.canFail()
                            && part.constantValue() instanceof Number number
                            && number.doubleValue() == 0);
  }
}
