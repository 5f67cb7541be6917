package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_DATES;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_DECIMALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTEGERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_STRINGS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_TIMESTAMPS;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. Nothing depends on the session's time zone, or on the database's collation. */
public final class Postgres {
  /** Compares strings by code point, as Spark does. */
  private static final String BINARY = " COLLATE \"C\"";

  private static final PostgresIdioms IDIOMS = new PostgresIdioms();

  public static final Dialect DIALECT =
      Standard.dialect(
          "postgres",
          EnumSet.of(
              Feature.THREE_VALUED_IN,
              Feature.REORDERS_CONDITIONS,
              Feature.INDEXES,
              Feature.STANDARD_WRITES,
              Feature.MERGE_CHECKS_CARDINALITY,
              Feature.TUPLE_IDS,
              Feature.EXPANDS_CALLS,
              Feature.CORRELATED_GROUPING_SETS,
              Feature.MATERIALIZED_CTE,
              Feature.RECURSIVE_UNION_DISTINCT),
          new PostgresValues(),
          spellings());

  private Postgres() {}

  private static Spellings spellings() {
    Spellings spellings = PostgresFamily.spellings(IDIOMS);
    addDateTimes(DateTimes.addTo(spellings, IDIOMS, Postgres::inUtc));
    addStrings(spellings);
    addStringCasts(spellings);
    PostgresArrays.addTo(spellings);
    PostgresAggregates.addTo(spellings);
    PostgresNumbers.addTo(spellings);
    return spellings
        .add("nullif", ON_SCALARS.and(use -> use.type(0).equals(use.type(1))), "nullif($1, $2)")
        .add("current_timestamp", "now()")
        .add(
            "range",
            use -> "generate_series($1, $2 " + (use.isAtLeast(2, 0) ? "-" : "+") + " 1, $3)")
        .add(Constructs.RECURSIVE_COLUMN, ON_DECIMALS, "CAST($1 AS $T)")
        .add(
            Constructs.RECURSIVE_COLUMN,
            ON_STRINGS,
            use -> use.cast("$1") + (use.has(Feature.OWN_ORDER) ? " COLLATE \"default\"" : BINARY))
        .add(
            "<=>",
            ON_SCALARS.and(use -> use.arguments().forAll(each -> !each.references().isEmpty())),
            Postgres::hashableEquality)
        .add("raise_error", use -> IDIOMS.fail("USER_RAISED_EXCEPTION", "$1", "TEXT"))
        .add(Constructs.APPLY, IDIOMS.let("$2", "$1", "$3"))
        .add(Constructs.PADDED, use -> "rpad($1, $2)")
        .add(Constructs.BARRIER, "OFFSET 0")
        .add(Constructs.OPAQUE, "(SELECT $1)")
        .add(Constructs.NO_COLUMNS, "");
  }

  /**
   * PostgreSQL joins on IS NOT DISTINCT FROM by nested loops, but hashes arrays, whose NULLs are
   * equal.
   */
  private static String hashableEquality(Use use) {
    return use.each(" = ", hole -> "ARRAY[" + use.cast(hole, use.type(0)) + "]");
  }

  /** What follows a string to have it sorted as in Spark. It costs the use of an index. */
  static String binary(Use use) {
    boolean isImplied = use.has(Feature.BINARY_COLLATION) || use.has(Feature.OWN_ORDER);
    return isImplied ? "" : BINARY;
  }

  private static String inUtc(String timestamp) {
    return "("
        + (timestamp.matches("\\$\\d") ? timestamp : "(" + timestamp + ")")
        + " AT TIME ZONE 'UTC')";
  }

  private static void addStrings(Spellings spellings) {
    spellings
        .add("< <= > >=", ON_STRINGS, use -> "$1 " + use.name() + " $2" + binary(use))
        .add(
            "between",
            ON_STRINGS.and(Standard::compareAsTheyAre),
            use -> "$1" + binary(use) + " BETWEEN $2 AND $3")
        .add("greatest least", ON_STRINGS, use -> use.name() + "($1" + binary(use) + ", $2*)")
        .add("min max", ON_STRINGS, use -> use.name() + "{$1" + binary(use) + "}")
        .add(Constructs.SORT_KEY, ON_STRINGS, use -> "$1" + binary(use))
        .add("upper lower", use -> inCase(use.name(), "$1", use))
        .add(
            "initcap",
            use ->
                Texts.capitalized(
                    text -> inCase("lower", text, use),
                    letter -> inCase("initcap", letter, use),
                    IDIOMS))
        .add(
            "ilike",
            use ->
                Fields.concat(
                    inCase("lower", "$1", use),
                    " LIKE ",
                    inCase("lower", "$2", use),
                    Standard.escapeInLowerCase(use)))
        .add("octet_length", ON_STRINGS, "octet_length($1)")
        .add("length", ON_STRINGS, "length($1)")
        .add("endswith", ON_STRINGS, "starts_with(reverse($1), reverse($2))")
        .add("startswith", use -> asLike("", use, "%"))
        .add("endswith", use -> asLike("%", use, ""))
        .add("contains", use -> asLike("%", use, "%"))
        .add("reverse", ON_STRINGS, "reverse($1)")
        .add("hex", first(TypeKind.BIGINT), "upper(to_hex($1))")
        .add("hex", first(TypeKind.BINARY), "upper(encode($1, 'hex'))")
        .add("hex", ON_STRINGS, "upper(encode(convert_to($1, 'UTF8'), 'hex'))")
        .add("bin", "regexp_replace(CAST(CAST($1 AS BIT(64)) AS TEXT), '^0+(?=.)', '')")
        .add("base64", use -> Texts.inLines("replace(encode($1, 'base64'), chr(10), '')", use))
        .add(
            "sha2",
            use ->
                use.constant(1) instanceof Integer bits
                        && Set.of(0, 224, 256, 384, 512).contains(bits)
                    ? "encode(sha" + (bits == 0 ? 256 : bits) + "($1), 'hex')"
                    : null);
  }

  /** An index can serve LIKE. */
  private static @Nullable String asLike(String before, Use use, String after) {
    return use.constant(1) instanceof String part
        ? "$1 LIKE " + use.string(before + part.replaceAll("[%_\\\\]", "\\\\$0") + after)
        : null;
  }

  /** Only ICU's root locale changes case as Java does. */
  private static String inCase(String function, String hole, Use use) {
    return use.has(Feature.OWN_ORDER)
        ? function + "(" + hole + ")"
        : function + "(" + hole + " COLLATE \"und-x-icu\")" + BINARY;
  }

  private static void addStringCasts(Spellings spellings) {
    String cast = Constructs.CAST;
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
            use -> use.cast("coalesce(" + floating(use) + ", 'CAST_INVALID_INPUT: ' || $1)"))
        .add(
            Constructs.TRY_CAST,
            ON_STRINGS.and(giving(DataType::isFloatingPoint)),
            use -> use.cast(floating(use)))
        .add(cast, first(TypeKind.BINARY).and(giving(TypeKind.STRING)), "convert_from($1, 'UTF8')")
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
  }

  /** The part of a text that is a double to Spark, or NULL. */
  private static String floating(Use use) {
    return "array_to_string(regexp_match($1, " + use.string(PostgresFamily.FLOATING) + "), '')";
  }

  /** PostgreSQL reads more than Spark, so a string that Spark would refuse is spoiled first. */
  private static String matching(String syntax, Use use) {
    String pattern = use.string("^\\s*(?:" + syntax + ")\\s*$");
    return "CASE WHEN $1 ~* " + pattern + " THEN $1 ELSE 'CAST_INVALID_INPUT: ' || $1 END";
  }

  private static void addDateTimes(DateTimes times) {
    Predicate<Use> any = use -> true;
    DateFormats formats = new DateFormats(IDIOMS);
    // PostgreSQL has no year 0.
    String year = "CAST(extract(# FROM $) AS INTEGER) + CAST(extract(# FROM $) < 0 AS INTEGER)";
    times
        .add("year", any, year.replace("$", "$1").replace("#", "YEAR"))
        .add(
            "extract",
            use ->
                use.keyword(0).matches("YEAR(OFWEEK)?") && !StandardValues.isInterval(use.type(1)),
            use ->
                year.replace("$", "$2")
                    .replace("#", use.keyword(0).equals("YEAR") ? "YEAR" : "ISOYEAR"))
        .add(
            Constructs.CAST,
            ON_DATES.and(giving(TypeKind.STRING)),
            formats.inCommonEra("$1", "to_char(CAST($1 AS TIMESTAMP), 'YYYY-MM-DD')"))
        .add(
            Constructs.CAST,
            ON_TIMESTAMPS.and(giving(TypeKind.STRING)),
            formats.inCommonEra(
                "$1", "rtrim(rtrim(to_char($1, 'YYYY-MM-DD HH24:MI:SS.US'), '0'), '.')"))
        .add("dayname", any, "to_char(CAST($1 AS TIMESTAMP), 'Dy')")
        .add("monthname", any, "to_char(CAST($1 AS TIMESTAMP), 'Mon')")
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
}
