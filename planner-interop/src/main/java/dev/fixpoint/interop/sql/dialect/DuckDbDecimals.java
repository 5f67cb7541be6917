package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Uses.precision;
import static dev.fixpoint.interop.sql.dialect.Uses.scale;

import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decimal arithmetic in DuckDB, which divides decimals as doubles, and fails where a result has
 * more than 38 digits. Spark rounds there. So the digits are computed as 128-bit integers.
 */
final class DuckDbDecimals {
  /** DuckDB keeps the result of two such decimals within this precision too, or else fails. */
  private static final int NARROW_DIGITS = 18;

  private static final int MOST_DIGITS = DecimalType.MAX_PRECISION;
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
      return longProduct(use, dropped);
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
    String dividend = unscaled("$1", use.type(0));
    String divisor =
        use.constant(1) instanceof BigDecimal constant && constant.signum() > 0
            ? constant.unscaledValue().toString()
            : unscaled("$2", use.type(1));
    return divided(
        use,
        scale(use.type(1)),
        shift -> {
          if (precision(use.type(0)) + shift <= MOST_DIGITS) {
            return dividend + " * " + power(shift) + " // " + divisor;
          }
          String slow =
              "list_reduce(list_transform(range("
                  + (shift + 1)
                  + "), lambda _n: [_a // _b, _a % _b]), lambda _s, _n: [_s[1] * 10 + _s[2] * 10 // _b, _s[2] * 10 % _b])[1]";
          String digits =
              shift >= MOST_DIGITS
                  ? slow
                  : "CASE WHEN abs(_a) < "
                      + power(MOST_DIGITS - shift)
                      + " THEN _a * "
                      + power(shift)
                      + " // _b ELSE "
                      + slow
                      + " END";
          return IDIOMS.let("_a", dividend, IDIOMS.let("_b", divisor, digits));
        });
  }

  static @Nullable String average(Use use) {
    return divided(
        use, 0, shift -> unscaled("sum{$1}", use.type(0)) + " * " + power(shift) + " // count{$1}");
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

  /** Divides with one digit to spare, which is then rounded half up. */
  private static @Nullable String divided(
      Use use, int divisorScale, IntFunction<String> shiftedQuotient) {
    int scale = scale(use.type()) + 1;
    int shift = scale - scale(use.type(0)) + divisorScale;
    return shift < 0 || scale >= MOST_DIGITS
        ? null
        : rounded(use, scaled(shiftedQuotient.apply(shift), scale));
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
}
