package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.precision;
import static dev.fixpoint.interop.sql.dialect.Uses.scale;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Decimal arithmetic in DuckDB, which divides decimals as doubles, and fails where a result has
 * more than 38 digits. Spark rounds there. So the digits are computed as 128-bit integers.
 */
final class DuckDbDecimals {
  /** DuckDB keeps the result of two such decimals within this precision too, or else fails. */
  private static final int NARROW_DIGITS = 18;

  private static final int MOST_DIGITS = DecimalType.MAX_PRECISION;
  private static final int FURTHER_DIGITS_OF_SUM = 10;
  private static final int MAX_PLACES_OF_NARROW_PRODUCT = 8;
  private static final int MAX_REPEATED_SIZE = 4;
  private static final int DIGITS_OF_RATE = 2;
  private static final int RECIPROCAL_SCALE = 12;
  private static final Idioms IDIOMS = new DuckDbIdioms();

  private DuckDbDecimals() {}

  /** A sum or product, which Spark rounds only where its digits do not fit. */
  static @Nullable String exactly(Use use) {
    int left = scale(use.type(0));
    int right = scale(use.type(1));
    boolean isProduct = use.name().equals("*");
    int exactScale = isProduct ? left + right : Math.max(left, right);
    int dropped = exactScale - scale(use.type());
    if (isProduct && dropped > 0 && dropped <= MOST_DIGITS && scale(use.type()) < MOST_DIGITS) {
      return use.constant(1) instanceof BigDecimal factor && endsInZeros(factor, dropped)
          ? use.cast(
              widened("$1", use.type(0)) + " * " + factor.setScale(right - dropped).toPlainString())
          : longProduct(use, dropped);
    }
    if (exactScale >= MOST_DIGITS) {
      return null;
    }
    boolean staysNarrow =
        precision(use.type()) > NARROW_DIGITS
            && use.arguments()
                .forAll(each -> each.isFoldable() || precision(each.type()) <= NARROW_DIGITS);
    String result = (staysNarrow ? widened("$1", use.type(0)) : "$1") + " " + use.name() + " $2";
    return dropped == 0 ? result : use.cast(result);
  }

  /** Whether all the places that a product drops are zeros of this factor, as in 0.0500. */
  private static boolean endsInZeros(BigDecimal factor, int places) {
    return factor.signum() > 0
        && Math.max(factor.stripTrailingZeros().scale(), 0) + places <= factor.scale();
  }

  /**
   * Splits each factor into a high and a low part, where the low one has half as many digits as the
   * result drops. No product of two parts overflows unless the result does, and all have its sign.
   */
  private static String longProduct(Use use, int dropped) {
    int low = (dropped + 1) / 2;
    String base = power(low);
    String high = "(_a // " + base + ") * (_b // " + base + ")";
    String middle =
        "(_a // " + base + ") * (_b % " + base + ") + (_a % " + base + ") * (_b // " + base + ")";
    String least = "(_a % " + base + ") * (_b % " + base + ")";
    String half = "CAST(sign(_a) * sign(_b) AS HUGEINT) * 5";
    String digits =
        dropped == 1
            ? high + " * 10 + " + middle + " + (" + least + " + " + half + ") // 10"
            : high
                + " * "
                + power(2 * low - dropped)
                + " + ("
                + middle
                + " + "
                + least
                + " // "
                + base
                + " + "
                + half
                + " * "
                + power(dropped - low - 1)
                + ") // "
                + power(dropped - low);
    return use.cast(
        scaled(
            IDIOMS.let(
                "_a",
                unscaled("$1", use.type(0)),
                IDIOMS.let("_b", unscaled("$2", use.type(1)), digits)),
            scale(use.type())));
  }

  /**
   * Sums the rows with small factors in 64 bits, which is several times faster, and only the others
   * in 128. Two factors share the digits. Of three, the first counts as an amount and the others as
   * rates.
   */
  static @Nullable String sumOfProduct(Use use) {
    Array<Expression> factors = use.arguments().tail();
    int places = factors.map(factor -> scale(factor.type())).sum().intValue();
    if (precision(use.type(0)) <= NARROW_DIGITS
        || factors.size() < 2
        || factors.size() > 3
        || places != scale(use.type(0))
        || places > MAX_PLACES_OF_NARROW_PRODUCT
        || !factors.forAll(DuckDbDecimals::isNarrowFactor)) {
      return null;
    }
    int whole = NARROW_DIGITS - places;
    Array<Integer> digits =
        factors.size() == 2
            ? Array.of(whole - whole / 2, whole / 2)
            : Array.of(whole - 2 * DIGITS_OF_RATE, DIGITS_OF_RATE, DIGITS_OF_RATE);
    Array<String> holes = Array.tabulate(factors.size(), i -> "$" + (i + 2));
    String areSmall =
        holes
            .zipWith(
                digits,
                (hole, count) -> "%s BETWEEN -%s AND %2$s".formatted(hole, "9".repeat(count)))
            .mkString(" AND ");
    return "list_sum([sum{CASE WHEN %s THEN %s END}, sum{CASE WHEN NOT (%1$s) THEN $1 END}])"
        .formatted(areSmall, holes.mkString(" * "));
  }

  private static boolean isNarrowFactor(Expression factor) {
    return factor.type() instanceof DecimalType type
        && type.precision() <= NARROW_DIGITS
        && factor.isDeterministic()
        && !factor.isFoldable()
        && !factor.canFail();
  }

  static @Nullable String quotient(Use use) {
    String product = timesReciprocal(use);
    return product == null ? longQuotient(use) : product;
  }

  /** {@code x / 4} is exactly {@code x * 0.25}, which DuckDB computes many times faster. */
  private static @Nullable String timesReciprocal(Use use) {
    if (!(use.constant(1) instanceof BigDecimal divisor)
        || divisor.compareTo(BigDecimal.ONE) <= 0) {
      return null;
    }
    BigDecimal reciprocal =
        BigDecimal.ONE.divide(divisor, RECIPROCAL_SCALE, RoundingMode.DOWN).stripTrailingZeros();
    int digits = precision(use.type(0)) + reciprocal.scale();
    if (reciprocal.multiply(divisor).compareTo(BigDecimal.ONE) != 0 || digits >= MOST_DIGITS) {
      return null;
    }
    String dividend = digits < NARROW_DIGITS ? "$1" : widened("$1", use.type(0));
    String product = dividend + " * " + reciprocal.toPlainString();
    return scale(use.type(0)) + reciprocal.scale() > scale(use.type())
        ? rounded(use, product)
        : use.cast(product);
  }

  /** A dividend that has no room for the further digits is divided one digit at a time. */
  private static @Nullable String longQuotient(Use use) {
    String dividend = unscaledOperand(use, 0);
    BigDecimal constant =
        use.constant(1) instanceof BigDecimal value && value.signum() > 0 ? value : null;
    String divisor =
        constant == null ? unscaledOperand(use, 1) : constant.unscaledValue().toString();
    int shift = scale(use.type()) - scale(use.type(0)) + scale(use.type(1));
    String isPositive = constant == null ? "($1 < 0) = ($2 < 0)" : "$1 >= 0";
    if (precision(use.type(0)) + shift < MOST_DIGITS) {
      return halved(use, doubled(dividend, shift, divisor), isPositive);
    }
    String slow =
        "list_reduce(list_transform(range("
            + (shift + 2)
            + "), lambda _n: [_a // _b, _a % _b]), lambda _s, _n: [_s[1] * 10 + _s[2] * 10 // _b, _s[2] * 10 % _b])[1] // 5";
    String digits =
        shift + 1 >= MOST_DIGITS
            ? slow
            : "CASE WHEN abs(_a) < "
                + power(MOST_DIGITS - shift - 1)
                + " THEN "
                + doubled("_a", shift, "_b")
                + " ELSE "
                + slow
                + " END";
    return halved(use, IDIOMS.let("_a", dividend, IDIOMS.let("_b", divisor, digits)), isPositive);
  }

  static @Nullable String average(Use use) {
    DataType sum =
        DataTypes.decimal(
            Math.min(precision(use.type(0)) + FURTHER_DIGITS_OF_SUM, MOST_DIGITS),
            scale(use.type(0)));
    return halved(
        use,
        doubled(unscaled("sum{$1}", sum), scale(use.type()) - scale(sum), "count{$1}"),
        "sum{$1} >= 0");
  }

  static String wholeQuotient(Use use) {
    int shift = scale(use.type(1)) - scale(use.type(0));
    return use.cast(
        unscaled("$1", use.type(0))
            + " * "
            + power(Math.max(shift, 0))
            + " // ("
            + unscaled("$2", use.type(1))
            + " * "
            + power(Math.max(-shift, 0))
            + ")");
  }

  /** Twice a quotient that has so many further digits, cut toward zero. */
  private static String doubled(String dividend, int shift, String divisor) {
    return dividend + " * " + BigInteger.TEN.pow(shift).shiftLeft(1) + " // " + divisor;
  }

  /**
   * Halves a doubled quotient, rounding away from zero. This takes a shift, where {@code round}
   * would take a second 128-bit division, which DuckDB does bit by bit.
   */
  private static @Nullable String halved(Use use, String doubled, String isPositive) {
    return scale(use.type()) >= MOST_DIGITS
        ? null
        : use.cast(
            scaled(
                "(" + doubled + " + CAST(" + isPositive + " AS INTEGER)) >> 1", scale(use.type())));
  }

  /** A cast rounds too, but in DuckDB 1.5 it then fails for values that fill the result's type. */
  private static String rounded(Use use, String decimal) {
    return use.cast("round(" + decimal + ", " + scale(use.type()) + ")");
  }

  private static String power(int exponent) {
    return BigInteger.TEN.pow(exponent).toString();
  }

  private static String scaled(String digits, int scale) {
    return "CAST(" + digits + " AS DECIMAL(38,0)) * " + Rounding.unit(scale);
  }

  /** DuckDB's sums have 128 bits, which print far slower than the 64 that a narrow type needs. */
  private static String unscaled(String decimal, DataType type) {
    String value =
        type instanceof DecimalType && precision(type) <= NARROW_DIGITS
            ? cast(decimal, precision(type), scale(type))
            : decimal;
    return scale(type) == 0
        ? "CAST(" + value + " AS HUGEINT)"
        : digitsOf("CAST(" + value + " AS VARCHAR)");
  }

  /** A wide operand is tried as a narrow one first, if its text is short enough to repeat. */
  private static String unscaledOperand(Use use, int index) {
    String hole = "$" + (index + 1);
    DataType type = use.type(index);
    if (precision(type) <= NARROW_DIGITS
        || scale(type) == 0
        || scale(type) >= NARROW_DIGITS
        || use.arguments().get(index).size() > MAX_REPEATED_SIZE) {
      return unscaled(hole, type);
    }
    String narrow = "TRY_" + cast(hole, NARROW_DIGITS, scale(type));
    return digitsOf("coalesce(CAST(%s AS VARCHAR), CAST(%s AS VARCHAR))".formatted(narrow, hole));
  }

  private static String digitsOf(String text) {
    return "CAST(replace(" + text + ", '.', '') AS HUGEINT)";
  }

  private static String widened(String decimal, DataType type) {
    return cast(decimal, Math.max(precision(type), NARROW_DIGITS + 1), scale(type));
  }

  private static String cast(String decimal, int precision, int scale) {
    return "CAST(" + decimal + " AS DECIMAL(" + precision + "," + scale + "))";
  }
}
