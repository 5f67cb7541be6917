package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_DATES;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_DECIMALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_FLOATS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTEGERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTERVALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_NUMBERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_SCALARS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_STRINGS;
import static dev.fixpoint.interop.sql.dialect.Uses.arity;
import static dev.fixpoint.interop.sql.dialect.Uses.atLeast;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;
import static dev.fixpoint.interop.sql.dialect.Uses.is;
import static dev.fixpoint.interop.sql.dialect.Uses.second;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import java.util.function.Predicate;

/** What DuckDB and PostgreSQL spell alike. */
final class PostgresFamily {
  /** What Spark trims from a string before it reads a value. */
  static final String BLANKS = "[\\x00-\\x20\\x7f]*";

  static final String INTEGER = "[+-]?[0-9]+";
  static final String DECIMAL = "[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9]+)?";

  /** Finds the date in a string with "-1-1" after it, which fills in a missing month and day. */
  static final String DATE = "^([0-9]{4}-[0-9]{1,2}-[0-9]{1,2})(?:[ T].*|-1|-1-1)?$";

  static final String TIMESTAMP =
      "[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[ T](?:[01]?[0-9]|2[0-3]):[0-5]?[0-9](?::[0-5]?[0-9](?:[.][0-9]{1,6})?)?)?";

  private PostgresFamily() {}

  static Spellings spellings() {
    Spellings spellings = Standard.spellings();
    addNumbers(spellings);
    addStrings(spellings);
    addCasts(spellings);
    addAggregates(spellings);
    return spellings
        .add("greatest least", ON_SCALARS, "$F($*)")
        .add("rand", arity(0), "random()")
        .add("uuid", arity(0), "CAST(gen_random_uuid() AS $T)")
        .add("current_timezone", "'UTC'")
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
        .add("log", arity(2).and(atLeast(0, 2)), "ln(CASE WHEN $2 > 0 THEN $2 END) / ln($1)")
        .add(
            "try_divide",
            use ->
                use.type().is(TypeKind.DOUBLE)
                    && use.arguments().forAll(each -> each.type().isNumeric()),
            "CAST($1 AS $T) / CASE WHEN $2 <> 0 THEN CAST($2 AS $T) END")
        .add("log2", "ln(CASE WHEN $1 > 0 THEN $1 END) / ln(" + real("2") + ")")
        .add(
            "sign",
            onDoubles,
            "CASE WHEN $1 = " + real("NaN") + " THEN $1 ELSE CAST(sign($1) AS $T) END")
        .add("isnan", "coalesce($1 = " + real("NaN") + ", FALSE)")
        .add("nanvl", "CASE WHEN $1 = " + real("NaN") + " THEN $2 ELSE $1 END")
        .add("floor ceil", ON_INTEGERS.and(arity(1)), "CAST($1 AS $T)")
        .add("floor ceil", ON_DECIMALS.and(arity(1)), "CAST($F($1) AS $T)")
        .add(
            "floor ceil",
            ON_FLOATS,
            "CAST($F(CASE WHEN $1 = " + real("NaN") + " THEN 0 ELSE $1 END) AS $T)")
        .add("round", ON_INTEGERS.and(atLeast(1, 0)), "$1")
        .add(
            "round",
            ON_INTEGERS.and(atLeast(1, -18)).and(atLeast(1, 0).negate()),
            "CAST(round(CAST($1 AS DECIMAL(38,0)), $2) AS $T)")
        .add("round", ON_DECIMALS.and(atLeast(1, -18)), "CAST(round($1, $2) AS $T)")
        .add("round", ON_DECIMALS.and(atLeast(1, 0)), "CAST($1 AS $T)");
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

  /** A count that may be negative in Spark, where that means none. */
  static String count(Use use, int index) {
    String hole = "$" + (index + 1);
    return use.isAtLeast(index, 0)
        ? hole
        : "CASE WHEN " + hole + " < 0 THEN 0 ELSE " + hole + " END";
  }

  private static void addStrings(Spellings spellings) {
    Predicate<Use> scalarStrings =
        use -> use.arguments().forAll(each -> each.type().is(TypeKind.STRING));
    spellings
        .add("concat", arity(0), "''")
        .add("concat", first(TypeKind.BINARY), use -> use.each(" || ", hole -> hole))
        .add("concat_ws", scalarStrings.and(arity(1).negate()), "concat_ws($*)")
        .add("length", ON_STRINGS, "CAST(length($1) AS $T)")
        .add("length octet_length", first(TypeKind.BINARY), "CAST(octet_length($1) AS $T)")
        .add("bit_length", ON_STRINGS, "CAST(bit_length($1) AS $T)")
        .add("substring", ON_STRINGS, PostgresFamily::substring)
        .add("left right repeat", ON_STRINGS, use -> use.name() + "($1, " + count(use, 1) + ")")
        .add("space", use -> "repeat(' ', " + count(use, 0) + ")")
        .add(
            "lpad rpad",
            ON_STRINGS.and(use -> hasText(use, 2)),
            use -> use.name() + "($1, " + count(use, 1) + ", $3)")
        .add("trim ltrim rtrim", arity(1), "$F($1, ' ')")
        .add("trim ltrim rtrim", arity(2), "$F($2, $1)")
        .add("btrim", "trim($1, $2)")
        .add("replace translate", "$F($1, $2, $3)")
        .add("instr", arity(2), "CAST(strpos($1, $2) AS $T)")
        .add("locate", arity(2).or(is(2, 1)), "CAST(strpos($2, $1) AS $T)")
        .add(
            "locate",
            atLeast(2, 2).and(use -> hasText(use, 0)),
            "CAST(CASE WHEN strpos(substr($2, $3), $1) = 0 THEN 0 ELSE strpos(substr($2, $3), $1) + $3 - 1 END AS $T)")
        .add("chr", "CASE WHEN $1 < 0 THEN '' ELSE chr(CAST($1 % 256 AS INTEGER)) END")
        .add("contains", ON_STRINGS, "strpos($1, $2) > 0")
        .add("startswith", ON_STRINGS, "starts_with($1, $2)")
        .add("ascii", "ascii($1)")
        .add("split_part", use -> hasText(use, 1) && use.isAtLeast(2, 1), "split_part($1, $2, $3)")
        .add("md5", "md5($1)");
  }

  private static boolean hasText(Use use, int index) {
    return use.constant(index) instanceof String text && !text.isEmpty();
  }

  /** Whether a use of regexp_replace replaces all matches by a constant that names no group. */
  static boolean replacesPlainly(Use use) {
    return is(3, 1).test(use)
        && use.constant(2) instanceof String text
        && !text.contains("$")
        && !text.contains("\\");
  }

  /** Spark counts a negative start from the end, and a start before the text against the length. */
  private static String substring(Use use) {
    if (use.isAtLeast(1, 1)) {
      return use.size() == 2 ? "substr($1, $2)" : "substr($1, $2, " + count(use, 2) + ")";
    }
    String start =
        "CASE WHEN $2 < 0 THEN greatest(length($1) + $2, 0) + 1 WHEN $2 = 0 THEN 1 ELSE $2 END";
    String length = "CASE WHEN $2 < 0 THEN least(length($1) + $2, 0) ELSE 0 END + $3";
    return use.size() == 2
        ? "substr($1, " + start + ")"
        : "substr($1, "
            + start
            + ", CASE WHEN $3 <= 0 OR "
            + length
            + " < 0 THEN 0 ELSE "
            + length
            + " END)";
  }

  private static void addCasts(Spellings spellings) {
    String cast = Constructs.CAST;
    Predicate<Use> toString = giving(TypeKind.STRING);
    spellings
        .add(cast, ON_DECIMALS.and(giving(DataType::isNumeric)), "CAST($1 AS $T)")
        .add(cast, ON_FLOATS.and(giving(DataType::isFloatingPoint)), "CAST($1 AS $T)")
        .add(
            cast,
            ON_DECIMALS.or(ON_FLOATS).and(giving(DataType::isIntegral)),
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
    Predicate<Use> overPlainWindow = use -> use.isWindowed() && !use.isFiltered();
    spellings
        .add("count", use -> use.size() > 1, PostgresFamily::countOfRows)
        .add(
            "approx_count_distinct",
            ON_SCALARS.and(use -> !use.isWindowed() && !use.isDistinct()),
            "count{DISTINCT $1}")
        .add("count_if", "count{CASE WHEN $1 THEN 1 END}")
        .add("sum avg", first(TypeKind.FLOAT), "$F{CAST($1 AS DOUBLE PRECISION)}")
        .add("bool_and bool_or bit_and bit_or bit_xor", "$F{$1}")
        .add("var_pop var_samp stddev_pop stddev_samp", "$F{$1}")
        .add("covar_pop covar_samp regr_sxx regr_syy regr_sxy", "$F{$1, $2}")
        .add("regr_avgx regr_avgy", giving(TypeKind.DOUBLE), "$F{$1, $2}")
        .add("first any_value", overPlainWindow.and(arity(1)), "first_value{$1}")
        .add("last", overPlainWindow.and(arity(1)), "last_value{$1}");
  }

  private static String countOfRows(Use use) {
    String allKnown = use.each(" AND ", hole -> hole + " IS NOT NULL");
    return "count{CASE WHEN " + allKnown + " THEN ROW($*) END}";
  }
}
