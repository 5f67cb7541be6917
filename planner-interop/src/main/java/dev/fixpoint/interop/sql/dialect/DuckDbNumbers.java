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
import dev.fixpoint.interop.sql.spelling.Types;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic in DuckDB, which divides by zero without an error, and divides decimals as doubles.
 */
final class DuckDbNumbers {
  /** DuckDB keeps the result of two such decimals within this precision too, or else fails. */
  private static final int NARROW_DIGITS = 18;

  private static final int DOUBLE_DIGITS = 15;

  private DuckDbNumbers() {}

  static void addTo(Spellings spellings) {
    Predicate<Use> onDoubles = first(TypeKind.DOUBLE);
    String cast = Constructs.CAST;
    String finiteText = "CASE WHEN isfinite($1) THEN CAST(CAST($1 AS DOUBLE) AS VARCHAR) END";
    spellings
        .add("+ - *", ON_DECIMALS, DuckDbNumbers::exactly)
        .add("/", onDoubles, use -> checked("$1 / $2", use))
        .add("/", ON_DECIMALS, use -> checked(quotient(use), use))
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
        .add("isnan", "coalesce(isnan($1), FALSE)")
        .add(
            "round",
            onDoubles.and(atLeast(1, 0)).and(atLeast(1, DOUBLE_DIGITS + 1).negate()),
            DuckDbNumbers::roundDouble)
        .add("sum", ON_DECIMALS, "sum{$1}")
        .add("avg", ON_INTEGERS, "avg{$1}")
        .add("avg", ON_DECIMALS, DuckDbNumbers::average)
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
        .add(cast, ON_FLOATS.and(giving(TypeKind.DECIMAL)), "CAST(" + finiteText + " AS $T)")
        .add(
            Constructs.TRY_CAST,
            ON_FLOATS.and(giving(TypeKind.DECIMAL)),
            "TRY_CAST(" + finiteText + " AS $T)")
        .add(
            Constructs.TRY_CAST,
            ON_NUMBERS.and(giving(DataType::isIntegral)),
            "TRY_CAST(trunc($1) AS $T)")
        .add(
            Constructs.TRY_CAST,
            first(Types::isExact).and(giving(TypeKind.DECIMAL)),
            "TRY_CAST($1 AS $T)");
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

  /** A sum or product, which Spark rounds only where its digits do not fit. */
  private static @Nullable String exactly(Use use) {
    int left = scale(use.type(0));
    int right = scale(use.type(1));
    int exactScale = use.name().equals("*") ? left + right : Math.max(left, right);
    if (exactScale >= DecimalType.MAX_PRECISION) {
      return null;
    }
    boolean staysNarrow =
        precision(use.type()) > NARROW_DIGITS
            && use.arguments()
                .forAll(each -> each.isFoldable() || precision(each.type()) <= NARROW_DIGITS);
    String result = (staysNarrow ? widened("$1", use.type(0)) : "$1") + " " + use.name() + " $2";
    return exactScale == scale(use.type()) ? result : use.cast(result);
  }

  private static boolean haveCommonType(Use use) {
    int scale = Math.max(scale(use.type(0)), scale(use.type(1)));
    return use.arguments()
        .forAll(
            each ->
                precision(each.type()) - scale(each.type()) + scale <= DecimalType.MAX_PRECISION);
  }

  private static @Nullable String quotient(Use use) {
    String divisor =
        use.constant(1) instanceof BigDecimal constant && constant.signum() > 0
            ? constant.unscaledValue().toString()
            : unscaled("$2", use.type(1));
    return divided("$1", use.type(0), divisor, scale(use.type(1)), use);
  }

  private static @Nullable String average(Use use) {
    DataType sum = DataTypes.decimal(DecimalType.MAX_PRECISION, scale(use.type(0)));
    return divided("sum{$1}", sum, "count{$1}", 0, use);
  }

  /** Divides as 128-bit integers with one digit to spare, which the last cast rounds half up. */
  private static @Nullable String divided(
      String dividend, DataType type, String divisor, int divisorScale, Use use) {
    int scale = scale(use.type()) + 1;
    int shift = scale - scale(type) + divisorScale;
    if (shift < 0 || shift >= DecimalType.MAX_PRECISION || scale >= DecimalType.MAX_PRECISION) {
      return null;
    }
    String whole = unscaled(dividend, type) + " * " + BigInteger.TEN.pow(shift) + " // " + divisor;
    return use.cast(
        "CAST(" + whole + " AS DECIMAL(38,0)) * " + BigDecimal.valueOf(1, scale).toPlainString());
  }

  private static String unscaled(String decimal, DataType type) {
    return scale(type) == 0
        ? "CAST(" + decimal + " AS HUGEINT)"
        : "CAST(replace(CAST(" + decimal + " AS VARCHAR), '.', '') AS HUGEINT)";
  }

  private static String widened(String decimal, DataType type) {
    return "CAST("
        + decimal
        + " AS DECIMAL("
        + Math.max(precision(type), NARROW_DIGITS + 1)
        + ","
        + scale(type)
        + "))";
  }

  /** DuckDB would copy a test of the text from -0.0 to an equal 0.0, unless the test can fail. */
  private static String text(Use use) {
    return "CASE WHEN abs($1) < 0 THEN error('unreachable') ELSE "
        + FloatText.template(use)
        + " END";
  }

  /** Whether a decimal's digits are more than the floating-point type holds exactly. */
  private static boolean roundsTwice(Use use) {
    return use.type().is(TypeKind.FLOAT) || precision(use.type(0)) > DOUBLE_DIGITS;
  }

  /**
   * Spark rounds the digits that a double prints as. One too large for a decimal has no fraction.
   */
  private static String roundDouble(Use use) {
    String rounded = "TRY_CAST(CAST($1 AS VARCHAR) AS DECIMAL(38," + use.constant(1) + "))";
    return "coalesce(CAST(CAST(" + rounded + " AS VARCHAR) AS DOUBLE), $1)";
  }
}
