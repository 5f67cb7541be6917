package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_DATES;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTERVALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_TIMESTAMPS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;
import static dev.fixpoint.interop.sql.dialect.Uses.second;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spelling;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Types;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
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

  private static final Map<String, String> FIXED_WIDTH =
      Map.of(
          "yyyy",
          "[0-9]{4}",
          "MM",
          "[0-9]{2}",
          "dd",
          "[0-9]{2}",
          "HH",
          "([01][0-9]|2[0-3])",
          "mm",
          "[0-5][0-9]",
          "ss",
          "[0-5][0-9]");

  private final Spellings spellings;
  private final UnaryOperator<String> inUtc;

  /**
   * @param inUtc turns an instant into the wall clock of UTC, and that back into an instant
   */
  private DateTimes(Spellings spellings, UnaryOperator<String> inUtc) {
    this.spellings = spellings;
    this.inUtc = inUtc;
  }

  static DateTimes addTo(Spellings spellings, UnaryOperator<String> inUtc) {
    DateTimes times = new DateTimes(spellings, inUtc);
    times.addFields();
    times.addArithmetic();
    times.addCasts();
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
              template = template.replace(hole, inUtc.apply(hole));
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
        use -> period(use, 0).matches("YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND"),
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
        .add("+ -", ON_INTERVALS, "$1 $F $2")
        .add(
            "-",
            ON_DATES.and(second(type -> type.is(TypeKind.DATE))),
            "($1 - $2) * INTERVAL '1 day'")
        .add("-", ON_TIMESTAMPS.and(second(Types::isTimestamp)), "$1 - $2")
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
            use -> use.keyword(0).matches("YEAR|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND"),
            use -> "$3 + $2 * INTERVAL '1 " + use.keyword(0) + "'")
        .add("to_date to_timestamp to_timestamp_ntz", arity(2), DateTimes::parsed)
        .add("current_date", any, "CAST(now() AT TIME ZONE 'UTC' AS DATE)")
        .add("current_timestamp localtimestamp", any, "now() AT TIME ZONE 'UTC'");
  }

  /** The length of the unit of a timestampdiff; null for one that has no fixed length. */
  static @Nullable String microsPerUnit(Use use) {
    Long seconds =
        Map.of("SECOND", 1L, "MINUTE", 60L, "HOUR", 3_600L, "DAY", 86_400L, "WEEK", 604_800L)
            .get(use.keyword(0));
    return seconds == null ? null : seconds + "000000";
  }

  /** Reads each field from its place. A string of another form spoils the year, and so fails. */
  private static @Nullable String parsed(Use use) {
    String syntax = DatePatterns.translate(use.constant(1), FIXED_WIDTH, "");
    if (syntax == null || !(use.constant(1) instanceof String pattern)) {
      return null;
    }
    String matching = use.string("^" + syntax.replace(".", "[.]") + "$");
    StringJoiner fields = new StringJoiner(", ", "make_timestamp(", ")");
    for (String field : List.of("yyyy", "MM", "dd", "HH", "mm", "ss")) {
      int at = pattern.indexOf(field);
      if (at != pattern.lastIndexOf(field) || (at < 0 && "yyyyMMdd".contains(field))) {
        return null;
      }
      String digits = "substr($1, " + (at + 1) + ", " + field.length() + ")";
      String checked =
          "CASE WHEN $1 ~ "
              + matching
              + " THEN "
              + digits
              + " ELSE 'CANNOT_PARSE_TIMESTAMP: ' || $1 END";
      fields.add(
          at < 0 ? "0" : "CAST(" + (field.equals("yyyy") ? checked : digits) + " AS INTEGER)");
    }
    return use.type().is(TypeKind.DATE) ? use.cast(fields.toString()) : fields.toString();
  }

  private void addCasts() {
    Predicate<Use> onMoments = ON_DATES.or(ON_TIMESTAMPS);
    add(Constructs.CAST, onMoments.and(giving(TypeKind.DATE)), "CAST($1 AS DATE)");
    add(Constructs.CAST, onMoments.and(giving(Types::isTimestamp)), "CAST($1 AS TIMESTAMP)");
  }
}
