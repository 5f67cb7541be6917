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
import static dev.fixpoint.interop.sql.dialect.Uses.scale;
import static dev.fixpoint.interop.sql.dialect.Uses.second;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.util.EnumSet;
import java.util.Locale;
import java.util.function.Predicate;

/** DuckDB. */
public final class DuckDb {
  private static final Idioms IDIOMS = new DuckDbIdioms();

  /**
   * DuckDB changes the case of one character to one. These become several, or depend on their
   * place.
   */
  private static final String GROWS_IN_UPPER_CASE = "[ŉǰΐΰևẖ-ẚὐὒὔὖᾀ-ᾴᾶᾷᾼῂ-ῄῆῇῌῒ-ῗῢ-ῤῦῧῲ-ῷῼﬀ-ﬗ]";

  private static final String HAS_OWN_TITLE_CASE = "^[ßǄ-ǌǱ-ǳა-ჿ]|" + GROWS_IN_UPPER_CASE;

  public static final Dialect DIALECT =
      Standard.dialect(
          "duckdb",
          EnumSet.of(
              Feature.KEYED_SEMI_JOIN,
              Feature.STANDARD_WRITES,
              Feature.MERGE_BY_SOURCE,
              Feature.REPLACE_TABLE,
              Feature.EXPANDS_CALLS,
              Feature.THREE_VALUED_IN,
              Feature.REORDERS_CONDITIONS,
              Feature.EAGER_CONNECTIVES,
              Feature.FULL_JOIN_WITHOUT_KEY,
              Feature.MATERIALIZED_CTE,
              Feature.RECURSIVE_UNION_DISTINCT),
          new DuckDbValues(),
          spellings());

  private DuckDb() {}

  private static Spellings spellings() {
    Spellings spellings = PostgresFamily.spellings(IDIOMS);
    DateTimes times = DateTimes.addTo(spellings, IDIOMS, timestamp -> timestamp);
    DuckDbNumbers.addTo(spellings);
    DuckDbCollections.addTo(spellings);
    addStrings(spellings);
    addStringCasts(spellings, Constructs.CAST);
    addStringCasts(spellings, Constructs.TRY_CAST);
    addDateTimes(times);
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
        .add(Constructs.PADDED, use -> "$1 || repeat(' ', $2 - length($1))")
        .add(Constructs.AND_THEN, "CASE WHEN NOT $1 THEN FALSE ELSE $1 AND $2 END")
        .add(Constructs.OR_ELSE, "CASE WHEN $1 THEN TRUE ELSE $1 OR $2 END")
        .add(Constructs.UNGROUPED, ON_INTEGERS, "greatest($1)")
        .add(Constructs.APPLY, IDIOMS.let("$2", "$1", "$3"));
  }

  /** DuckDB may draw it for each comparison. A template that repeats it has it drawn once. */
  private static boolean testsRandomValue(Use use) {
    return ON_SCALARS.test(use) && !use.arguments().head().isDeterministic();
  }

  private static void addStrings(Spellings spellings) {
    spellings
        .add(
            "upper",
            IDIOMS.unless(
                IDIOMS.matches("$1", "'" + GROWS_IN_UPPER_CASE + "'"),
                "this upper case",
                "$1",
                "TEXT",
                "upper(replace($1, 'ß', 'SS'))"))
        .add("lower", lowerCase("$1"))
        .add(
            "initcap",
            Texts.capitalized(
                DuckDb::lowerCase,
                letter ->
                    IDIOMS.unless(
                        IDIOMS.matches(letter, "'" + HAS_OWN_TITLE_CASE + "'"),
                        "this title case",
                        letter,
                        "TEXT",
                        "upper(" + letter + ")"),
                IDIOMS))
        .add(
            "ilike",
            use ->
                Fields.concat(
                    lowerCase("$1"),
                    " LIKE ",
                    use.constant(1) instanceof String pattern
                        ? use.string(pattern.toLowerCase(Locale.ROOT))
                        : lowerCase("$2"),
                    Standard.escapeInLowerCase(use)))
        .add("base64", use -> Texts.inLines("to_base64($1)", use))
        .add("bin", "bin($1)")
        .add(Constructs.CAST, first(TypeKind.BINARY).and(giving(TypeKind.STRING)), "decode($1)")
        .add("octet_length", ON_STRINGS, "CAST(strlen($1) AS $T)")
        .add("contains", ON_STRINGS, "contains($1, $2)")
        .add("endswith", ON_STRINGS, "ends_with($1, $2)")
        .add(
            "reverse",
            ON_STRINGS,
            "array_to_string(list_reverse(regexp_extract_all($1, '(?s).')), '')")
        .add("hex", "hex($1)")
        .add("sha1", "sha1($1)")
        .add("sha2", is(1, 256).or(is(1, 0)), "sha256($1)");
  }

  /**
   * DuckDB fails on a value that is not finite, where Spark gives NaN unless a side is constant.
   */
  private static String correlation() {
    String constant = "(min{#} = max{#} AND isfinite(min{#}))";
    return "CASE WHEN "
        + constant.replace("#", "CASE WHEN $2 IS NOT NULL THEN $1 END")
        + " OR "
        + constant.replace("#", "CASE WHEN $1 IS NOT NULL THEN $2 END")
        + " THEN NULL WHEN NOT bool_and{isfinite($1 * 0 + $2 * 0)} AND count{$1 * 0 + $2 * 0} > 1 THEN "
        + PostgresFamily.real("NaN")
        + " WHEN regr_sxx{#} * regr_syy{#} <> 0 THEN corr{#} END"
            .replace("#", "CASE WHEN isfinite($1) THEN $1 END, CASE WHEN isfinite($2) THEN $2 END");
  }

  /** A capital sigma has another lower case at the end of a word. */
  private static String lowerCase(String text) {
    return IDIOMS.unless(
        "contains(" + text + ", 'Σ')",
        "the lower case of Σ",
        text,
        "TEXT",
        "lower(replace(" + text + ", 'İ', 'i' || chr(775)))");
  }

  /** DuckDB reads more than Spark, so it gets only a match of Spark's syntax, or else nothing. */
  private static void addStringCasts(Spellings spellings, String cast) {
    boolean isTry = cast.equals(Constructs.TRY_CAST);

    spellings
        .add(
            cast,
            ON_STRINGS.and(giving(DataType::isIntegral)),
            cast + "(" + matching(PostgresFamily.INTEGER) + " AS $T)")
        .add(
            cast,
            ON_STRINGS.and(giving(TypeKind.DECIMAL)),
            use ->
                cast
                    + "("
                    + IDIOMS.let(
                        "_t",
                        matching(PostgresFamily.DECIMAL),
                        DuckDbNumbers.unlessTiny("_t", "TRY_CAST(_t AS DOUBLE)", scale(use.type())))
                    + " AS "
                    + use.typeName(use.type())
                    + ")")
        .add(
            cast,
            ON_STRINGS.and(giving(DataType::isFloatingPoint)),
            cast
                + "(regexp_replace($1, '"
                + PostgresFamily.FLOATING
                + "|(?s)^.*$', '\\1\\2') AS $T)")
        .add(
            cast,
            ON_STRINGS.and(giving(TypeKind.BOOLEAN)),
            PostgresFamily.toBoolean(
                isTry ? "" : " WHEN $1 IS NOT NULL THEN error('CAST_INVALID_INPUT')"));
    if (!isTry) {
      spellings
          .add(
              cast,
              ON_STRINGS.and(giving(TypeKind.DATE)),
              "CAST(regexp_extract(trim($1, ' ') || '-1-1', '"
                  + PostgresFamily.DATE
                  + "', 1) AS DATE)")
          .add(cast, ON_STRINGS.and(giving(TypeKind.BINARY)), "encode($1)");
    }
  }

  private static String matching(String syntax) {
    return "regexp_extract($1, '^"
        + PostgresFamily.BLANKS
        + "("
        + syntax
        + ")"
        + PostgresFamily.BLANKS
        + "$', 1)";
  }

  private static void addDateTimes(DateTimes times) {
    Predicate<Use> any = use -> true;
    DateFormats formats = new DateFormats(IDIOMS);
    times
        .add(
            Constructs.CAST,
            ON_DATES.and(giving(TypeKind.STRING)),
            formats.inCommonEra("$1", "CAST($1 AS $T)"))
        .add(
            Constructs.CAST,
            ON_TIMESTAMPS.and(giving(TypeKind.STRING)),
            formats.inCommonEra("$1", "CAST(CAST($1 AS TIMESTAMP) AS $T)"))
        .add("last_day", any, "last_day($1)")
        .add("dayname", any, "strftime($1, '%a')")
        .add("monthname", any, "strftime($1, '%b')")
        .add("unix_micros", any, "epoch_us($1)")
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
            "make_timestamp(CAST($1 AS BIGINT) * 1000000)");
  }

  /**
   * DuckDB fails on NaN and infinity, which make the result NaN if there are more rows than these.
   */
  private static String spread(int tooFewRows) {
    return "CASE WHEN bool_and{isfinite($1)} THEN $F{CASE WHEN isfinite($1) THEN $1 END} WHEN count{$1} > "
        + tooFewRows
        + " THEN "
        + PostgresFamily.real("NaN")
        + " END";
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
        .add("var_pop stddev_pop", spread(0))
        .add("var_samp stddev_samp", spread(1))
        .add(
            "min max",
            DuckDbCollections::hasSortKey,
            use ->
                "arg_"
                    + use.name()
                    + "{$1, "
                    + DuckDbCollections.sortKey("$1", use.type(0), use)
                    + "}")
        .add("corr", correlation())
        .add("regr_slope regr_intercept", "CASE WHEN regr_sxx{$1, $2} <> 0 THEN $F{$1, $2} END")
        .add("median", ON_NUMBERS, "quantile_cont{CAST($1 AS DOUBLE), 0.5}")
        .add("last", grouped.and(arity(2)), "list_filter(list{$1}, lambda _v: _v IS NOT NULL)[-1]")
        .add(
            "percentile percentile_cont",
            ON_NUMBERS.and(arity(2)).and(PostgresFamily::hasFractions),
            "quantile_cont{CAST($1 AS DOUBLE), $2}")
        .add(
            "percentile_disc",
            ON_NUMBERS.and(PostgresFamily::hasFractions),
            "quantile_disc{CAST($1 AS DOUBLE), $2}")
        .add(
            "percentile_approx",
            ON_SCALARS.and(PostgresFamily::hasFractions),
            "quantile_disc{$1, $2}")
        .add("mode", ON_SCALARS.and(grouped), "mode{$1 ORDER BY $1}")
        .add("mode_desc", ON_SCALARS.and(grouped), "mode{$1 ORDER BY $1 DESC}")
        .add("listagg", ON_STRINGS, use -> "string_agg{$1, $2" + use.ordering(" ", "") + "}")
        .add("collect_list", "list_filter(coalesce(list{$1}, []), lambda _v: _v IS NOT NULL)")
        .add("collect_set", ON_SCALARS, "list_sort(list_distinct(coalesce(list{$1}, [])))");
  }
}
