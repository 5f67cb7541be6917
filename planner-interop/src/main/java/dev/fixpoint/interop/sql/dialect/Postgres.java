package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_ARRAYS_OF_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_DATES;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_DECIMALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTEGERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_NUMBERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_STRINGS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_TIMESTAMPS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;
import static dev.fixpoint.interop.sql.dialect.Uses.is;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Types;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. Nothing depends on the session's time zone, or on the database's collation. */
public final class Postgres {
  /** Compares strings by code point, as Spark does. */
  private static final String BINARY = " COLLATE \"C\"";

  private static final Map<String, String> PATTERN_FIELDS =
      Map.ofEntries(
          Map.entry("yyyy", "YYYY"),
          Map.entry("yy", "YY"),
          Map.entry("MM", "MM"),
          Map.entry("M", "FMMM"),
          Map.entry("MMM", "Mon"),
          Map.entry("MMMM", "FMMonth"),
          Map.entry("dd", "DD"),
          Map.entry("d", "FMDD"),
          Map.entry("HH", "HH24"),
          Map.entry("hh", "HH12"),
          Map.entry("mm", "MI"),
          Map.entry("ss", "SS"),
          Map.entry("SSS", "MS"),
          Map.entry("SSSSSS", "US"),
          Map.entry("a", "AM"),
          Map.entry("E", "Dy"),
          Map.entry("EEE", "Dy"),
          Map.entry("EEEE", "FMDay"),
          Map.entry("'T'", "\"T\""));

  public static final Dialect DIALECT =
      Standard.dialect(
          "postgres",
          EnumSet.of(
              Feature.THREE_VALUED_IN,
              Feature.CORRELATED_GROUPING_SETS,
              Feature.MATERIALIZED_CTE,
              Feature.RECURSIVE_UNION_DISTINCT),
          new PostgresValues(),
          spellings());

  private Postgres() {}

  private static Spellings spellings() {
    Spellings spellings = PostgresFamily.spellings();
    DateTimes times = DateTimes.addTo(spellings, Postgres::inUtc);
    addDateTimes(times);
    addStrings(spellings);
    addStringCasts(spellings, times);
    addArrays(spellings);
    addAggregates(spellings);
    PostgresNumbers.addTo(spellings);
    return spellings
        .add("nullif", ON_SCALARS.and(use -> use.type(0).equals(use.type(1))), "nullif($1, $2)")
        .add("current_timestamp", "now()")
        .add(
            "range",
            use -> "generate_series($1, $2 " + (use.isAtLeast(2, 0) ? "-" : "+") + " 1, $3)")
        .add(Constructs.RECURSIVE_COLUMN, ON_DECIMALS, "CAST($1 AS $T)")
        .add(Constructs.RECURSIVE_COLUMN, ON_STRINGS, "CAST($1 AS $T)" + BINARY)
        .add(Constructs.PADDED, use -> "rpad($1, $2)")
        .add(Constructs.BARRIER, "OFFSET 0")
        .add(Constructs.OPAQUE, "(SELECT $1)")
        .add(Constructs.NO_COLUMNS, "");
  }

  private static String inUtc(String timestamp) {
    return "("
        + (timestamp.matches("\\$\\d") ? timestamp : "(" + timestamp + ")")
        + " AT TIME ZONE 'UTC')";
  }

  private static void addStrings(Spellings spellings) {
    spellings
        .add("< <= > >=", ON_STRINGS, "$1 $F $2" + BINARY)
        .add(
            "between",
            ON_STRINGS.and(Standard::compareAsTheyAre),
            "$1" + BINARY + " BETWEEN $2 AND $3")
        .add("greatest least", ON_STRINGS, "$F($1" + BINARY + ", $2*)")
        .add("min max", ON_STRINGS, "$F{$1" + BINARY + "}")
        .add(Constructs.SORT_KEY, ON_STRINGS, "$1" + BINARY)
        .add("upper lower", use -> inCase(use.name(), "$1"))
        .add(
            "ilike",
            arity(2),
            use ->
                Fields.concat(
                    inCase("lower", "$1"), " LIKE ", inCase("lower", "$2"), Standard.escape(use)))
        .add("octet_length", ON_STRINGS, "octet_length($1)")
        .add("length", ON_STRINGS, "length($1)")
        .add("endswith", ON_STRINGS, "starts_with(reverse($1), reverse($2))")
        .add("startswith", use -> asLike("", use, "%"))
        .add("endswith", use -> asLike("%", use, ""))
        .add("contains", use -> asLike("%", use, "%"))
        .add("reverse", ON_STRINGS, "reverse($1)")
        .add("hex", first(TypeKind.BIGINT), "upper(to_hex($1))")
        .add("hex", first(TypeKind.BINARY), "upper(encode($1, 'hex'))")
        .add(
            "split",
            is(2, -1),
            use ->
                use.withString(
                    "regexp_split_to_array($1, ",
                    PortableRegex.forLongestMatch(use.constant(1)),
                    ")"))
        .add(
            "regexp_replace",
            PostgresFamily::replacesPlainly,
            use ->
                use.withString(
                    "regexp_replace($1, ",
                    PortableRegex.forLongestMatch(use.constant(1)),
                    ", $3, 'g')"))
        .add("sha2", is(1, 256), "encode(sha256($1), 'hex')")
        .add("rlike", use -> use.withString("$1 ~ ", PortableRegex.forTest(use.constant(1)), ""));
  }

  /** An index can serve LIKE. */
  private static @Nullable String asLike(String before, Use use, String after) {
    return use.constant(1) instanceof String part
        ? "$1 LIKE " + use.string(before + part.replaceAll("[%_\\\\]", "\\\\$0") + after)
        : null;
  }

  /** Only ICU's root locale changes case as Java does. */
  private static String inCase(String function, String hole) {
    return function + "(" + hole + " COLLATE \"und-x-icu\")" + BINARY;
  }

  private static void addStringCasts(Spellings spellings, DateTimes times) {
    String cast = Constructs.CAST;
    String special = "[+-]?inf(?:inity)?|nan";
    spellings
        .add(
            cast,
            ON_STRINGS.and(giving(DataType::isIntegral)),
            use -> use.cast(matching(PostgresFamily.INTEGER, use)))
        .add(
            cast,
            ON_STRINGS.and(giving(TypeKind.DECIMAL)),
            use -> use.cast(matching(PostgresFamily.DECIMAL, use)))
        .add(
            cast,
            ON_STRINGS.and(giving(DataType::isFloatingPoint)),
            use -> use.cast(matching(PostgresFamily.DECIMAL + "|" + special, use)))
        .add(
            cast,
            ON_STRINGS.and(giving(TypeKind.BOOLEAN)),
            PostgresFamily.toBoolean(" ELSE CAST('CAST_INVALID_INPUT: ' || $1 AS BOOLEAN)"))
        .add(
            Constructs.TRY_CAST,
            ON_STRINGS.and(giving(TypeKind.BOOLEAN)),
            PostgresFamily.toBoolean(""))
        .add(cast, ON_STRINGS.and(giving(TypeKind.BINARY)), "convert_to($1, 'UTF8')")
        .add(
            cast,
            ON_STRINGS.and(giving(TypeKind.DATE)),
            "CAST(coalesce(substring(trim($1) || '-1-1', '"
                + PostgresFamily.DATE
                + "'), 'CAST_INVALID_INPUT: ' || $1) AS DATE)");
    times.add(
        cast,
        ON_STRINGS.and(giving(Types::isTimestamp)),
        use -> "CAST(" + matching(PostgresFamily.TIMESTAMP, use) + " AS TIMESTAMP)");
  }

  /** PostgreSQL reads more than Spark, so a string that Spark would refuse is spoiled first. */
  private static String matching(String syntax, Use use) {
    String pattern = use.string("^\\s*(?:" + syntax + ")\\s*$");
    return "CASE WHEN $1 ~* " + pattern + " THEN $1 ELSE 'CAST_INVALID_INPUT: ' || $1 END";
  }

  private static void addDateTimes(DateTimes times) {
    Predicate<Use> any = use -> true;
    times
        .add(
            Constructs.CAST,
            ON_DATES.and(giving(TypeKind.STRING)),
            "to_char(CAST($1 AS TIMESTAMP), 'YYYY-MM-DD')")
        .add(
            Constructs.CAST,
            ON_TIMESTAMPS.and(giving(TypeKind.STRING)),
            "rtrim(rtrim(to_char($1, 'YYYY-MM-DD HH24:MI:SS.US'), '0'), '.')")
        .add("dayname", any, "to_char(CAST($1 AS TIMESTAMP), 'Dy')")
        .add("monthname", any, "to_char(CAST($1 AS TIMESTAMP), 'Mon')")
        .add("date_format", ON_TIMESTAMPS, use -> formatted("$1", use))
        .add("from_unixtime", any, use -> formatted(inUtc("to_timestamp($1)"), use))
        .add("unix_micros", any, "CAST(extract(EPOCH FROM $1) * 1000000 AS $T)")
        .add(
            "timestampdiff",
            any,
            use ->
                Fields.concat(
                    "CAST(extract(EPOCH FROM $3 - $2) * 1000000 AS BIGINT) / ",
                    DateTimes.microsPerUnit(use)))
        .add(
            Constructs.CAST,
            first(TypeKind.TIMESTAMP).and(giving(TypeKind.DOUBLE)),
            "CAST(extract(EPOCH FROM $1) AS $T)")
        .add(
            "unix_seconds " + Constructs.CAST,
            ON_TIMESTAMPS.and(giving(TypeKind.BIGINT)),
            "CAST(floor(extract(EPOCH FROM $1)) AS $T)")
        .add(
            "unix_timestamp to_unix_timestamp",
            ON_TIMESTAMPS,
            "CAST(trunc(extract(EPOCH FROM $1)) AS $T)")
        .add(
            "timestamp_seconds " + Constructs.CAST,
            ON_INTEGERS.and(giving(TypeKind.TIMESTAMP)),
            "to_timestamp($1) AT TIME ZONE 'UTC'");
  }

  /** Empty quotes keep neighbouring fields from being read as one. */
  private static @Nullable String formatted(String timestamp, Use use) {
    String pattern = DatePatterns.translate(use.constant(1), PATTERN_FIELDS, "\"\"");
    return pattern == null ? null : "to_char(" + timestamp + ", " + use.string(pattern) + ")";
  }

  /** Arrays have one dimension, and start at 1. */
  private static void addArrays(Spellings spellings) {
    Predicate<Use> flat = ON_ARRAYS_OF_SCALARS;
    String outOfRange =
        " THEN CAST('INVALID_ARRAY_INDEX: ' || $2 + 0 * cardinality($1) AS INTEGER) ";
    spellings
        .add(
            "array",
            use ->
                use.size() == 0 || !Uses.isScalar(use.type(0))
                    ? use.cast("ARRAY[$*]")
                    : "ARRAY[$*]")
        .add("size array_size", flat, "cardinality($1)")
        .add("get", flat, "($1)[CASE WHEN $2 < cardinality($1) THEN $2 + 1 END]")
        .add(
            "element",
            flat,
            "($1)[CASE WHEN $2 < 0 OR $2 >= cardinality($1)" + outOfRange + "ELSE $2 + 1 END]")
        .add(
            "element_at",
            flat,
            "($1)[CASE WHEN $2 = 0 OR abs($2) > cardinality($1)"
                + outOfRange
                + "WHEN $2 < 0 THEN cardinality($1) + $2 + 1 ELSE $2 END]")
        .add("array_contains", flat, "CASE WHEN $2 IS NOT NULL THEN $2 = ANY ($1) END")
        .add("array_join", arity(2), "array_to_string($1, $2)")
        .add("array_compact", flat, "array_remove($1, NULL)")
        .add(
            "concat",
            flat,
            use ->
                "CASE WHEN "
                    + use.each(" AND ", hole -> hole + " IS NOT NULL")
                    + " THEN "
                    + use.each(" || ", hole -> hole)
                    + " END")
        .add("explode", flat, "unnest($1)")
        .add("posexplode", flat, "(SELECT generate_subscripts($1, 1) - 1, unnest($1))");
  }

  private static void addAggregates(Spellings spellings) {
    Predicate<Use> grouped = ON_SCALARS.and(use -> !use.isWindowed());
    Predicate<Use> ordered = ON_NUMBERS.and(grouped).and(use -> !use.isDistinct());
    spellings
        .add("min", first(TypeKind.BOOLEAN), "bool_and{$1}")
        .add("max", first(TypeKind.BOOLEAN), "bool_or{$1}")
        .add(
            "min max", first(TypeKind.BINARY), "decode($F{encode($1, 'hex')" + BINARY + "}, 'hex')")
        .add("first any_value", grouped.and(arity(1)), "(array_agg{$1})[1]")
        .add("first any_value", grouped.and(arity(2)), "(array_remove(array_agg{$1}, NULL))[1]")
        .add("last", grouped.and(arity(1)), "(array_agg{$1})[cardinality(array_agg{$1})]")
        .add("corr regr_slope regr_intercept", "$F{$1, $2}")
        .add("median", ordered, "percentile_cont{0.5) WITHIN GROUP (ORDER BY $1}")
        .add(
            "percentile percentile_cont",
            ordered.and(arity(2)).and(giving(TypeKind.DOUBLE)),
            "percentile_cont{$2) WITHIN GROUP (ORDER BY $1}")
        .add(
            "listagg",
            ON_STRINGS,
            use -> "string_agg{$1" + BINARY + ", $2" + use.ordering(" ", "") + "}")
        .add(
            "collect_list",
            ON_SCALARS,
            use -> "coalesce(array_remove(array_agg{$1}, NULL), " + use.cast("ARRAY[]") + ")")
        .add(
            "collect_set",
            grouped.and(use -> !use.isDistinct()),
            use ->
                "coalesce(array_remove(array_agg{DISTINCT $1}, NULL), "
                    + use.cast("ARRAY[]")
                    + ")");
  }
}
