package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.ON_DECIMALS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_FLOATS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_INTEGERS;
import static dev.fixpoint.interop.sql.dialect.Uses.ON_NUMBERS;
import static dev.fixpoint.interop.sql.dialect.Uses.atLeast;
import static dev.fixpoint.interop.sql.dialect.Uses.first;
import static dev.fixpoint.interop.sql.dialect.Uses.giving;
import static dev.fixpoint.interop.sql.dialect.Uses.precision;
import static dev.fixpoint.interop.sql.dialect.Uses.scale;

import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic in DuckDB, which divides by zero without an error, and divides decimals as doubles.
 */
final class DuckDbNumbers {

  private static final Idioms IDIOMS = new DuckDbIdioms();

  /** The significant digits that a double can print with. */
  private static final int PRINTED_DIGITS = 17;

  private DuckDbNumbers() {}

  static void addTo(Spellings spellings) {
    Predicate<Use> onDoubles = first(TypeKind.DOUBLE);
    String cast = Constructs.CAST;
    Predicate<Use> toScale =
        ON_FLOATS
            .and(atLeast(1, -Rounding.DOUBLE_DIGITS))
            .and(atLeast(1, Rounding.DOUBLE_DIGITS + 1).negate());
    spellings
        .add("+ - *", ON_DECIMALS, DuckDbDecimals::exactly)
        .add("/", onDoubles, use -> checked("$1 / $2", use))
        .add("/", ON_DECIMALS, use -> checked(DuckDbDecimals.quotient(use), use))
        .add(
            "try_divide",
            giving(TypeKind.DECIMAL).and(Uses::areNumbers),
            use -> Fields.concat("CASE WHEN $2 <> 0 THEN ", DuckDbDecimals.quotient(use), " END"))
        .add(
            "try_add try_subtract try_multiply",
            giving(TypeKind.DECIMAL)
                .and(Uses::areNumbers)
                .and(use -> precision(use.type()) < DecimalType.MAX_PRECISION),
            use ->
                use.cast(
                    "CAST($1 AS DECIMAL(38,"
                        + scale(use.type(0))
                        + ")) "
                        + PostgresFamily.operatorOf(use)
                        + " $2"))
        .add("div", ON_DECIMALS, use -> checked(DuckDbDecimals.wholeQuotient(use), use))
        .add(
            "pmod",
            ON_FLOATS,
            use -> checked("CASE WHEN $1 % $2 < 0 THEN ($1 % $2 + $2) % $2 ELSE $1 % $2 END", use))
        .add(
            "pmod",
            ON_DECIMALS.and(DuckDbNumbers::haveCommonType),
            use ->
                checked(
                    use.cast("CASE WHEN $1 % $2 < 0 AND $2 > 0 THEN $1 % $2 + $2 ELSE $1 % $2 END"),
                    use))
        .add("div", ON_INTEGERS, use -> checked("$1 // $2", use))
        .add("%", ON_INTEGERS.or(ON_FLOATS), use -> checked(remainder(use), use))
        .add(
            "%",
            ON_DECIMALS.and(DuckDbNumbers::haveCommonType),
            use -> checked(use.cast("$1 % $2"), use))
        .add(
            "pmod",
            ON_INTEGERS,
            use ->
                checked(
                    "CASE WHEN $2 > 0 AND "
                        + remainder(use)
                        + " < 0 THEN $1 % $2 + $2 ELSE "
                        + remainder(use)
                        + " END",
                    use))
        .add(
            "try_add try_subtract try_multiply",
            Uses::areIntegers,
            use ->
                "TRY_CAST(CAST($1 AS HUGEINT) "
                    + PostgresFamily.operatorOf(use)
                    + " $2 AS "
                    + use.typeName(use.type())
                    + ")")
        .add("^", "xor($1, $2)")
        .add("shiftleft", first(TypeKind.INT), DuckDbNumbers::shiftLeft)
        .add("isnan", "coalesce(isnan($1), FALSE)")
        .add("round bround", toScale, DuckDbNumbers::roundDouble)
        .add("format_number", ON_FLOATS.and(Rounding::formatsToPlaces), DuckDbNumbers::formatDouble)
        .add("sum", ON_DECIMALS, "sum{$1}")
        .add(Constructs.SUM_OF_PRODUCT, ON_DECIMALS, DuckDbDecimals::sumOfProduct)
        .add("avg", ON_INTEGERS, "avg{$1}")
        .add("avg", ON_DECIMALS, DuckDbDecimals::average)
        .add(
            cast,
            ON_DECIMALS.and(giving(DataType::isFloatingPoint)).and(DuckDbNumbers::roundsTwice),
            "CAST(CAST($1 AS VARCHAR) AS $T)")
        .add(
            cast,
            ON_DECIMALS
                .and(giving(TypeKind.STRING))
                .and(use -> scale(use.type(0)) == precision(use.type(0))),
            "regexp_replace(CAST($1 AS VARCHAR), '^(-?)[.]', '\\10.')")
        .add(cast, onDoubles.and(giving(TypeKind.STRING)), DuckDbNumbers::text)
        .add(cast, ON_FLOATS.and(giving(TypeKind.DECIMAL)), use -> use.cast(finiteText(use)))
        .add(
            Constructs.TRY_CAST,
            ON_FLOATS.and(giving(TypeKind.DECIMAL)),
            use -> "TRY_" + use.cast(finiteText(use)))
        .add(
            Constructs.TRY_CAST,
            ON_NUMBERS.and(giving(DataType::isIntegral)),
            "TRY_CAST(trunc($1) AS $T)")
        .add(
            Constructs.TRY_CAST,
            first(TypeFamilies::isExact).and(giving(TypeKind.DECIMAL)),
            "TRY_CAST($1 AS $T)");
  }

  /** DuckDB fails where a bit is shifted out. */
  private static String shiftLeft(Use use) {
    return "CAST(((CAST($1 AS BIGINT) * (CAST(1 AS BIGINT) << "
        + PostgresFamily.shiftDistance(use)
        + ") + 2147483648) & 4294967295) - 2147483648 AS INTEGER)";
  }

  /** A zero divisor is an error, unless the dividend is NULL. */
  private static @Nullable String checked(@Nullable String operation, Use use) {
    if (use.constant(1) instanceof Number divisor && divisor.doubleValue() != 0) {
      return operation;
    }
    return Fields.concat(
        "CASE WHEN $2 = 0 AND $1 IS NOT NULL THEN error('DIVIDE_BY_ZERO') ELSE ",
        operation,
        " END");
  }

  /** The least integer modulo -1 overflows in DuckDB. */
  private static String remainder(Use use) {
    return use.type().isFloatingPoint() || use.isAtLeast(1, 0)
        ? "$1 % $2"
        : "$1 % CASE WHEN $2 = -1 THEN 1 ELSE $2 END";
  }

  private static boolean haveCommonType(Use use) {
    int scale = Math.max(scale(use.type(0)), scale(use.type(1)));
    return use.arguments()
        .forAll(
            each ->
                precision(each.type()) - scale(each.type()) + scale <= DecimalType.MAX_PRECISION);
  }

  /** DuckDB would copy a test of the text from -0.0 to an equal 0.0, unless the test can fail. */
  private static String text(Use use) {
    return "CASE WHEN abs($1) < 0 THEN error('unreachable') ELSE "
        + FloatText.template(use)
        + " END";
  }

  /** Whether a decimal's digits are more than the floating-point type holds exactly. */
  private static boolean roundsTwice(Use use) {
    return use.type().is(TypeKind.FLOAT) || precision(use.type(0)) > Rounding.DOUBLE_DIGITS;
  }

  /** The text of a number. DuckDB 1.5 reads a tiny one, such as 7e-05, as one in its last place. */
  static String unlessTiny(String text, String number, int scale) {
    return "CASE WHEN abs(" + number + ") < 4E-" + (scale + 1) + " THEN '0' ELSE " + text + " END";
  }

  private static String digits(int scale) {
    return unlessTiny("CAST(CAST($1 AS DOUBLE) AS VARCHAR)", "$1", scale);
  }

  private static String finiteText(Use use) {
    return "CASE WHEN isfinite($1) THEN " + digits(scale(use.type())) + " END";
  }

  /**
   * Spark rounds the digits that a double prints as. One too large for the decimal has none to
   * lose.
   */
  private static String roundDouble(Use use) {
    int scale = Rounding.scaleOf(use);
    String rounded;
    if (scale >= 0 && use.name().equals("round")) {
      rounded = "TRY_CAST(" + digits(scale) + " AS DECIMAL(38," + scale + "))";
    } else {
      int kept = Math.max(scale + PRINTED_DIGITS + 1, 0);
      String all = "TRY_CAST(" + digits(kept) + " AS DECIMAL(36," + kept + "))";
      rounded =
          IDIOMS.let(
              "_t",
              all,
              use.name().equals("round")
                  ? "round(_t, " + scale + ")"
                  : Rounding.halfEven("_t", scale));
    }
    return "coalesce(" + use.cast("CAST(" + rounded + " AS VARCHAR)") + ", $1)";
  }

  /**
   * Java decides a tie by the double's exact value, as printf does, but prints no more than its
   * shortest digits.
   */
  private static String formatDouble(Use use) {
    int places = Rounding.scaleOf(use);
    String magnitude = "abs(CAST($1 AS DOUBLE))";
    return Rounding.formattedDouble(
        "CASE WHEN "
            + magnitude
            + " < 1E"
            + (Rounding.DOUBLE_DIGITS - places)
            + " THEN printf('%."
            + places
            + "f', "
            + magnitude
            + ") ELSE CAST("
            + magnitude
            + " AS VARCHAR) END",
        use,
        IDIOMS);
  }
}
