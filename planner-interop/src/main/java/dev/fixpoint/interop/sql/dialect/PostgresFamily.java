package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_DATES;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_DECIMALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_FLOATS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTEGERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTERVALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_NUMBERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;
import static dev.fixpoint.interop.sql.dialect.Uses.precision;
import static dev.fixpoint.interop.sql.dialect.Uses.second;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** What DuckDB and PostgreSQL spell alike. */
final class PostgresFamily {
  /** What Spark trims from a string before it reads a value. */
  static final String BLANKS = "[\\x00-\\x20\\x7f]*";

  static final String INTEGER = "[+-]?[0-9]+";
  static final String DECIMAL = "[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9]+)?";

  /** Java also takes a letter for the type after a number. */
  static final String FLOATING =
      "(?i)^" + BLANKS + "(?:(" + DECIMAL + ")[df]?|([+-]?inf(?:inity)?|nan))" + BLANKS + "$";

  /** Finds the date in a string with "-1-1" after it, which fills in a missing month and day. */
  static final String DATE = "^([0-9]{4}-[0-9]{1,2}-[0-9]{1,2})(?:[ T].*|-1|-1-1)?$";

  private PostgresFamily() {}

  static Spellings spellings(Idioms idioms) {
    Spellings spellings = Standard.spellings();
    addNumbers(spellings);
    Rounding.addTo(spellings);
    Texts.addTo(spellings, idioms);
    Regexes.addTo(spellings, idioms);
    JsonPaths.addTo(spellings, idioms);
    Lists.addTo(spellings, idioms);
    addCasts(spellings, idioms);
    addAggregates(spellings);
    StoredValues.addTo(spellings, idioms);
    return spellings
        .add("greatest least", ON_SCALARS, "$F($*)")
        .add("rand", arity(0), "random()")
        .add("uuid", arity(0), "CAST(gen_random_uuid() AS $T)")
        .add(Constructs.RANGE_OFFSET, second(StandardValues::isInterval), "$2")
        .add(
            Constructs.RANGE_OFFSET,
            ON_DATES.and(second(DataType::isIntegral)),
            use -> "INTERVAL '" + use.constant(1) + " days'");
  }

  private static void addNumbers(Spellings spellings) {
    Predicate<Use> onDoubles = first(TypeKind.DOUBLE);
    spellings
        .add("& |", "$1 $F $2")
        .add("~", "~$1")
        .add("shiftright", use -> "$1 >> " + shiftDistance(use))
        .add("pi", "pi()")
        .add("e", use -> use.literal(Literal.of(Math.E)))
        .add("cbrt atan sinh cosh tanh asinh degrees radians", "$F($1)")
        .add(
            "sin cos tan",
            "CASE WHEN abs($1) = " + real("Infinity") + " THEN " + real("NaN") + " ELSE $F($1) END")
        .add("asin acos", "CASE WHEN abs($1) > 1 THEN " + real("NaN") + " ELSE $F($1) END")
        .add("atan2", "atan2($1 + 0, $2 + 0)")
        .add("sqrt", "CASE WHEN $1 < 0 THEN " + real("NaN") + " ELSE sqrt($1) END")
        .add("exp", "exp($1)")
        .add(
            "pow",
            "CASE WHEN abs($1) = 1 AND abs($2) >= "
                + real("Infinity")
                + " THEN "
                + real("NaN")
                + " ELSE power($1, $2) END")
        .add(
            "pow",
            use -> use.constant(1) instanceof Double power && Double.isFinite(power),
            "power($1, $2)")
        .add("ln log10", "$F(CASE WHEN $1 > 0 THEN $1 END)")
        .add("log", arity(1), "ln(CASE WHEN $1 > 0 THEN $1 END)")
        .add(
            "log",
            arity(2),
            use ->
                "ln(CASE WHEN $2 > 0 THEN $2 END) / ln("
                    + (use.isAtLeast(0, 2) ? "$1" : "CASE WHEN $1 > 0 THEN $1 END")
                    + ")")
        .add(
            "try_add try_subtract try_multiply",
            giving(TypeKind.DOUBLE).and(Uses::areNumbers),
            use -> use.cast("$1") + " " + operatorOf(use) + " " + use.cast("$2"))
        .add(
            "try_mod",
            Uses::areIntegers,
            "CAST($1 % CASE WHEN $2 = -1 THEN 1 WHEN $2 <> 0 THEN $2 END AS $T)")
        .add(
            "try_divide",
            giving(TypeKind.DOUBLE).and(Uses::areNumbers),
            "CAST($1 AS $T) / CASE WHEN $2 <> 0 THEN CAST($2 AS $T) END")
        .add("log2", "ln(CASE WHEN $1 > 0 THEN $1 END) / ln(" + real("2") + ")")
        .add(
            "sign",
            onDoubles,
            "CASE WHEN $1 = " + real("NaN") + " THEN $1 ELSE CAST(sign($1) AS $T) END")
        .add("isnan", "coalesce($1 = " + real("NaN") + ", FALSE)")
        .add("nanvl", "CASE WHEN $1 = " + real("NaN") + " THEN $2 ELSE $1 END")
        .add(
            "log1p",
            "CASE WHEN $1 + 1 = 1 THEN $1 WHEN $1 > 1E15 THEN ln($1) WHEN $1 > -1 THEN ln($1 + 1) * ($1 / ($1 + 1 - 1)) END")
        .add(
            "factorial",
            use ->
                Array.rangeClosed(0, 20)
                    .map(
                        n ->
                            " WHEN "
                                + n
                                + " THEN "
                                + LongStream.rangeClosed(1, n).reduce(1, Math::multiplyExact))
                    .mkString("CASE $1", "", " END"))
        .add("width_bucket", onDoubles, use -> use.cast(bucket()));
  }

  private static String bucket() {
    String infinity = real("Infinity");
    return "CASE WHEN $4 > 0 AND $4 < "
        + Long.MAX_VALUE
        + " AND $1 <> "
        + real("NaN")
        + " AND $2 <> $3 AND abs($2) < "
        + infinity
        + " AND abs($3) < "
        + infinity
        + " THEN CASE WHEN $2 < $3 AND $1 < $2 OR $2 > $3 AND $1 > $2 THEN 0 WHEN $2 < $3 AND $1 >= $3 OR $2 > $3 AND $1 <= $3 THEN $4 + 1"
        + " ELSE CAST(trunc($4 * ($1 - $2) / ($3 - $2)) AS BIGINT) + 1 END END";
  }

  /** A double as a float. Engines fail where Java goes to zero or infinity. */
  static String asFloat(String number) {
    return "CAST(CASE WHEN abs(#) <= 7.006492321624085E-46 THEN # * 0 WHEN abs(#) >= 3.4028235677973366E38 THEN # * "
            .replace("#", number)
        + real("Infinity")
        + " ELSE "
        + number
        + " END AS REAL)";
  }

  static String operatorOf(Use lenient) {
    return switch (lenient.name()) {
      case "try_add" -> "+";
      case "try_subtract" -> "-";
      default -> "*";
    };
  }

  /** Java takes the distance modulo the width. */
  static String shiftDistance(Use use) {
    int mask = use.type(0).is(TypeKind.INT) ? Integer.SIZE - 1 : Long.SIZE - 1;
    return use.constant(1) instanceof Integer distance
        ? "" + (distance & mask)
        : "($2 & " + mask + ")";
  }

  static String real(String text) {
    return "CAST('" + text + "' AS DOUBLE PRECISION)";
  }

  private static void addCasts(Spellings spellings, Idioms idioms) {
    String cast = Constructs.CAST;
    Predicate<Use> toString = giving(TypeKind.STRING);
    spellings
        .add(cast, ON_DECIMALS.and(giving(DataType::isNumeric)), "CAST($1 AS $T)")
        .add(cast, ON_FLOATS.and(giving(DataType::isFloatingPoint)), "CAST($1 AS $T)")
        .add(
            cast,
            ON_DECIMALS
                .and(use -> Uses.scale(use.type(0)) > 0)
                .or(ON_FLOATS)
                .and(giving(DataType::isIntegral)),
            "CAST(trunc($1) AS $T)")
        .add(cast, ON_NUMBERS.and(giving(TypeKind.BOOLEAN)), "$1 <> 0")
        .add(
            cast,
            first(TypeKind.BOOLEAN).and(giving(DataType::isNumeric)),
            "CAST(CAST($1 AS INTEGER) AS $T)")
        .add(cast, first(TypeKind.BOOLEAN).or(ON_DECIMALS).and(toString), "CAST($1 AS $T)")
        .add(
            cast,
            ON_INTERVALS.and(
                use ->
                    use.type() instanceof IntervalType to
                        && widens((IntervalType) use.type(0), to)),
            "$1")
        .add(cast, first(TypeKind.DOUBLE).and(toString), FloatText::template)
        .add(
            cast,
            first(TypeKind.FLOAT).and(toString),
            use ->
                idioms.let(
                    "_t", "CAST(CAST($1 AS TEXT) AS DOUBLE PRECISION)", FloatText.of("_t", use)))
        .add(cast, first(TypeKind.DOUBLE).and(giving(TypeKind.FLOAT)), asFloat("$1"))
        .add(cast, first(TypeKind.NULL), "CAST($1 AS $T)");
  }

  private static boolean widens(IntervalType from, IntervalType to) {
    return to.end().compareTo(from.end()) >= 0;
  }

  /** A string as a boolean, with a piece of template for what any other string gives. */
  static String toBoolean(String otherwise) {
    String word = "lower(trim($1, ' ' || chr(9) || chr(10) || chr(13)))";
    return "CASE WHEN "
        + word
        + " IN ('t', 'true', 'y', 'yes', '1') THEN TRUE WHEN "
        + word
        + " IN ('f', 'false', 'n', 'no', '0') THEN FALSE"
        + otherwise
        + " END";
  }

  private static void addAggregates(Spellings spellings) {
    Predicate<Use> ordered = ON_NUMBERS.and(use -> !use.isWindowed() && hasFractions(use));
    Predicate<Use> overPlainWindow = use -> use.isWindowed() && !use.isFiltered();
    spellings
        .add("count", use -> use.size() > 1, PostgresFamily::countOfRows)
        .add(
            "approx_count_distinct",
            ON_SCALARS.and(use -> !use.isWindowed() && !use.isDistinct()),
            "count{DISTINCT $1}")
        .add("count_if", "count{CASE WHEN $1 THEN 1 END}")
        .add(
            "try_sum try_avg",
            PostgresFamily::cannotOverflow,
            use -> spellings.find(use.name().substring("try_".length())).template(use))
        .add("regr_r2", "CASE WHEN regr_sxx{$1, $2} <> 0 THEN regr_r2{$1, $2} END")
        .add("sum avg", first(TypeKind.FLOAT), "$F{CAST($1 AS DOUBLE PRECISION)}")
        .add("bool_and bool_or bit_and bit_or bit_xor", "$F{$1}")
        .add("var_pop var_samp stddev_pop stddev_samp", "$F{$1}")
        .add("covar_pop covar_samp regr_sxx regr_syy regr_sxy", "$F{$1, $2}")
        .add("regr_avgx regr_avgy", giving(TypeKind.DOUBLE), "$F{$1, $2}")
        .add("first any_value", overPlainWindow.and(arity(1)), "first_value{$1}")
        .add("last", overPlainWindow.and(arity(1)), "last_value{$1}")
        .add(
            "percentile_cont_desc",
            ordered,
            "percentile_cont{$2) WITHIN GROUP (ORDER BY CAST($1 AS DOUBLE PRECISION) DESC}")
        .add(
            "percentile_disc",
            ordered,
            "percentile_disc{$2) WITHIN GROUP (ORDER BY CAST($1 AS DOUBLE PRECISION)}")
        .add(
            "percentile_disc_desc",
            ordered,
            "-(percentile_disc{$2) WITHIN GROUP (ORDER BY -CAST($1 AS DOUBLE PRECISION)})");
  }

  /** The sum has room for billions of such values. Beyond that the engine fails. */
  private static boolean cannotOverflow(Use use) {
    return ON_INTEGERS.and(first(TypeKind.BIGINT).negate()).or(ON_DECIMALS).test(use)
        && precision(use.type(0)) + 10 <= DecimalType.MAX_PRECISION;
  }

  private static String countOfRows(Use use) {
    String allKnown = use.each(" AND ", hole -> hole + " IS NOT NULL");
    return "count{CASE WHEN " + allKnown + " THEN ROW($*) END}";
  }

  /** Whether the second argument is a fraction, or an array of some of which none is NULL. */
  static boolean hasFractions(Use use) {
    return use.constant(1) instanceof Double
        || (use.constant(1) instanceof List<?> several
            && !several.isEmpty()
            && several.stream().allMatch(Objects::nonNull));
  }
}
