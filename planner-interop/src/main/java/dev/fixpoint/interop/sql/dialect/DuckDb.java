package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_DATES;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTEGERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_NUMBERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_STRINGS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_TIMESTAMPS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.atLeast;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;
import static dev.fixpoint.interop.sql.dialect.Uses.is;
import static dev.fixpoint.interop.sql.dialect.Uses.second;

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

/** DuckDB. */
public final class DuckDb {
  private static final Map<String, String> PATTERN_FIELDS =
      Map.ofEntries(
          Map.entry("yyyy", "%Y"),
          Map.entry("yy", "%y"),
          Map.entry("MM", "%m"),
          Map.entry("M", "%-m"),
          Map.entry("MMM", "%b"),
          Map.entry("MMMM", "%B"),
          Map.entry("dd", "%d"),
          Map.entry("d", "%-d"),
          Map.entry("HH", "%H"),
          Map.entry("hh", "%I"),
          Map.entry("mm", "%M"),
          Map.entry("ss", "%S"),
          Map.entry("SSS", "%g"),
          Map.entry("SSSSSS", "%f"),
          Map.entry("a", "%p"),
          Map.entry("E", "%a"),
          Map.entry("EEE", "%a"),
          Map.entry("EEEE", "%A"),
          Map.entry("'T'", "T"));

  public static final Dialect DIALECT =
      Standard.dialect(
          "duckdb",
          EnumSet.of(
              Feature.KEYED_SEMI_JOIN,
              Feature.THREE_VALUED_IN,
              Feature.FULL_JOIN_WITHOUT_KEY,
              Feature.MATERIALIZED_CTE,
              Feature.RECURSIVE_UNION_DISTINCT),
          new DuckDbValues(),
          spellings());

  private DuckDb() {}

  private static Spellings spellings() {
    Spellings spellings = PostgresFamily.spellings();
    DuckDbNumbers.addTo(spellings);
    DuckDbCollections.addTo(spellings);
    addStrings(spellings);
    addStringCasts(spellings, Constructs.CAST);
    addStringCasts(spellings, Constructs.TRY_CAST);
    addDateTimes(DateTimes.addTo(spellings, timestamp -> timestamp));
    addAggregates(spellings);
    return spellings
        .add("in", DuckDb::testsRandomValue, "CASE WHEN $1 IS NOT NULL THEN $1 IN ($2*) END")
        .add(
            Constructs.NOT + "in",
            DuckDb::testsRandomValue,
            "CASE WHEN $1 IS NOT NULL THEN $1 NOT IN ($2*) END")
        .add(
            "between",
            use -> testsRandomValue(use) && Standard.compareAsTheyAre(use),
            "$1 >= $2 AND $1 <= $3")
        .add("raise_error", "error(coalesce($1, 'null'))")
        .add("range", "range($1, $2, $3)")
        .add(Constructs.LAMBDA, arity(1).negate(), "lambda $2*: $1")
        .add(Constructs.BARRIER, "OFFSET 0")
        .add(Constructs.APPLY, "list_transform([$1], $2)[1]");
  }

  /** DuckDB may draw it for each comparison. A template that repeats it has it drawn once. */
  private static boolean testsRandomValue(Use use) {
    return ON_SCALARS.test(use) && !use.arguments().head().isDeterministic();
  }

  private static void addStrings(Spellings spellings) {
    spellings
        .add("upper", "upper(replace($1, 'ß', 'SS'))")
        .add("lower", "lower($1)")
        .add("ilike", use -> Fields.concat("$1 ILIKE $2", Standard.escape(use)))
        .add("octet_length", ON_STRINGS, "CAST(strlen($1) AS $T)")
        .add("contains", ON_STRINGS, "contains($1, $2)")
        .add("endswith", ON_STRINGS, "ends_with($1, $2)")
        .add(
            "reverse",
            ON_STRINGS,
            "array_to_string(list_reverse(regexp_extract_all($1, '(?s).')), '')")
        .add("hex", "hex($1)")
        .add("sha1", "sha1($1)")
        .add("sha2", is(1, 256), "sha256($1)")
        .add(
            "rlike",
            use ->
                use.withString("regexp_matches($1, ", PortableRegex.forTest(use.constant(1)), ")"))
        .add(
            "regexp_extract",
            DuckDb::hasGroup,
            use -> extracting("regexp_extract($1, ", ", $3)", use))
        .add(
            "regexp_replace",
            PostgresFamily::replacesPlainly,
            use -> extracting("regexp_replace($1, ", ", $3, 'g')", use))
        .add("split", is(2, -1), use -> extracting("string_split_regex($1, ", ")", use));
  }

  private static @Nullable String extracting(String before, String after, Use use) {
    return use.withString(before, PortableRegex.forExtraction(use.constant(1)), after);
  }

  private static boolean hasGroup(Use use) {
    return PortableRegex.forExtraction(use.constant(1)) != null
        && use.constant(1) instanceof String pattern
        && use.constant(2) instanceof Integer group
        && group >= 0
        && group <= Math.min(PortableRegex.groupsOf(pattern), 9);
  }

  /** DuckDB reads more than Spark, so it gets only a match of Spark's syntax, or else nothing. */
  private static void addStringCasts(Spellings spellings, String cast) {
    boolean isTry = cast.equals(Constructs.TRY_CAST);
    String special = "[+-]?(?i:inf|infinity)|(?i:nan)";
    spellings
        .add(
            cast,
            ON_STRINGS.and(giving(DataType::isIntegral)),
            matching(cast, PostgresFamily.INTEGER))
        .add(cast, ON_STRINGS.and(giving(TypeKind.DECIMAL)), matching(cast, PostgresFamily.DECIMAL))
        .add(
            cast,
            ON_STRINGS.and(giving(DataType::isFloatingPoint)),
            matching(cast, PostgresFamily.DECIMAL + "|" + special))
        .add(
            cast,
            ON_STRINGS.and(giving(TypeKind.BOOLEAN)),
            PostgresFamily.toBoolean(
                isTry ? "" : " WHEN $1 IS NOT NULL THEN error('CAST_INVALID_INPUT')"))
        .add(
            cast,
            ON_STRINGS.and(giving(TypeKind.DATE)),
            cast
                + "(regexp_extract(trim($1, ' ') || '-1-1', '"
                + PostgresFamily.DATE
                + "', 1) AS DATE)");
    if (!isTry) {
      spellings
          .add(
              cast,
              ON_STRINGS.and(giving(Types::isTimestamp)),
              matching(cast, PostgresFamily.TIMESTAMP))
          .add(cast, ON_STRINGS.and(giving(TypeKind.BINARY)), "encode($1)");
    }
  }

  private static String matching(String cast, String syntax) {
    String blanks = PostgresFamily.BLANKS;
    return cast + "(regexp_extract($1, '^" + blanks + "(" + syntax + ")" + blanks + "$', 1) AS $T)";
  }

  private static void addDateTimes(DateTimes times) {
    Predicate<Use> any = use -> true;
    times
        .add(Constructs.CAST, ON_DATES.and(giving(TypeKind.STRING)), "CAST($1 AS $T)")
        .add(
            Constructs.CAST,
            ON_TIMESTAMPS.and(giving(TypeKind.STRING)),
            "CAST(CAST($1 AS TIMESTAMP) AS $T)")
        .add("last_day", any, "last_day($1)")
        .add("dayname", any, "strftime($1, '%a')")
        .add("monthname", any, "strftime($1, '%b')")
        .add("date_format", ON_TIMESTAMPS, use -> formatted("$1", use))
        .add("from_unixtime", any, use -> formatted("make_timestamp($1 * 1000000)", use))
        .add("unix_micros", any, "epoch_us($1)")
        .add(
            "timestampdiff",
            any,
            use -> Fields.concat("(epoch_us($3) - epoch_us($2)) // ", DateTimes.microsPerUnit(use)))
        .add(
            Constructs.CAST,
            first(TypeKind.TIMESTAMP).and(giving(TypeKind.DOUBLE)),
            "epoch_us($1) / 1E6")
        .add(
            "unix_seconds " + Constructs.CAST,
            ON_TIMESTAMPS.and(giving(TypeKind.BIGINT)),
            "epoch_us(date_trunc('SECOND', $1)) // 1000000")
        .add("unix_timestamp to_unix_timestamp", ON_TIMESTAMPS, "epoch_us($1) // 1000000")
        .add(
            "timestamp_seconds " + Constructs.CAST,
            ON_INTEGERS.and(giving(TypeKind.TIMESTAMP)),
            "make_timestamp(CAST($1 AS BIGINT) * 1000000)")
        .add("timestamp_micros", any, "make_timestamp(CAST($1 AS BIGINT))");
  }

  private static @Nullable String formatted(String timestamp, Use use) {
    return use.withString(
        "strftime(" + timestamp + ", ",
        DatePatterns.translate(use.constant(1), PATTERN_FIELDS, ""),
        ")");
  }

  private static void addAggregates(Spellings spellings) {
    Predicate<Use> grouped = use -> !use.isWindowed();
    Predicate<Use> overPlainWindow = use -> use.isWindowed() && !use.isFiltered();
    spellings
        .add("first any_value", grouped.and(arity(1)), "first{$1}")
        .add("last", grouped.and(arity(1)), "last{$1}")
        .add("first any_value", grouped.and(arity(2)), "any_value{$1}")
        .add("first any_value", overPlainWindow.and(arity(2)), "first_value{$1 IGNORE NULLS}")
        .add("last", overPlainWindow.and(arity(2)), "last_value{$1 IGNORE NULLS}")
        .add("lead lag", arity(4).and(atLeast(1, 1)), "$F{$1, $2, $3 IGNORE NULLS}")
        .add("nth_value", arity(3), "nth_value{$1, $2 IGNORE NULLS}")
        .add("min_by", arity(2).and(second(Uses::isScalar)), "arg_min_null{$1, $2}")
        .add("max_by", arity(2).and(second(Uses::isScalar)), "arg_max_null{$1, $2}")
        // Of one row, DuckDB gives 0 even if that row is not a number.
        .add("var_pop stddev_pop", "$F{$1} + 0 * max{$1}")
        .add("corr", "CASE WHEN regr_sxx{$1, $2} * regr_syy{$1, $2} <> 0 THEN corr{$1, $2} END")
        .add("regr_slope regr_intercept", "CASE WHEN regr_sxx{$1, $2} <> 0 THEN $F{$1, $2} END")
        .add("median", ON_NUMBERS, "quantile_cont{CAST($1 AS DOUBLE), 0.5}")
        .add(
            "percentile percentile_cont",
            ON_NUMBERS.and(arity(2)).and(giving(TypeKind.DOUBLE)),
            "quantile_cont{CAST($1 AS DOUBLE), $2}")
        .add("listagg", ON_STRINGS, use -> "string_agg{$1, $2" + use.ordering(" ", "") + "}")
        .add("collect_list", "list_filter(coalesce(list{$1}, []), lambda _v: _v IS NOT NULL)")
        .add("collect_set", ON_SCALARS, "list_distinct(coalesce(list{$1}, []))");
  }
}
