package dev.fixpoint.builtin.math;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.TypePattern;
import dev.fixpoint.value.number.Radix;
import dev.fixpoint.value.text.BaseEncodings;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions of real numbers, and conversions between bases. */
public final class MathFunctions {
  private static final int MAX_FACTORIAL = 20;

  /** From here on, 1 is lost beside the square. */
  private static final double HUGE = 0x1p28;

  private MathFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.<SqlFunction>of(
            total("e").overload(takes(), DOUBLE, none -> Math.E),
            total("pi").overload(takes(), DOUBLE, none -> Math.PI),
            real(named("sqrt"), StrictMath::sqrt),
            real(named("cbrt"), StrictMath::cbrt),
            real(named("exp"), StrictMath::exp),
            real(named("expm1"), StrictMath::expm1),
            real(named("rint"), StrictMath::rint),
            real(named("sign", "signum"), Math::signum)
                .overload(
                    TypeFamily.oneOf(TypeFamily.YEAR_MONTH_INTERVAL, TypeFamily.DAY_TIME_INTERVAL),
                    DOUBLE,
                    (Number length) -> Math.signum(length.doubleValue())),
            real(named("pow", "power"), StrictMath::pow),
            real(named("hypot"), StrictMath::hypot),
            logarithm("ln", 0, StrictMath::log),
            logarithm("log2", 0, x -> StrictMath.log(x) / StrictMath.log(2)),
            logarithm("log10", 0, StrictMath::log10),
            logarithm("log1p", -1, StrictMath::log1p),
            logarithm("log", 0, StrictMath::log)
                .overload(
                    DOUBLE,
                    DOUBLE,
                    DOUBLE,
                    (Double base, Double x) ->
                        base <= 0 || x <= 0 ? null : StrictMath.log(x) / StrictMath.log(base)),
            named("factorial")
                .propagatesNull()
                .total()
                .overload(INT, BIGINT, MathFunctions::factorial),
            widthBucket())
        .appendAll(trigonometry())
        .appendAll(bases());
  }

  private static Array<SqlFunction> trigonometry() {
    return Array.of(
        real(named("sin"), Math::sin),
        real(named("cos"), Math::cos),
        real(named("tan"), Math::tan),
        real(named("cot"), x -> 1 / Math.tan(x)),
        real(named("sec"), x -> 1 / Math.cos(x)),
        real(named("csc"), x -> 1 / Math.sin(x)),
        real(named("asin"), Math::asin),
        real(named("acos"), Math::acos),
        real(named("atan"), Math::atan),
        real(named("atan2"), (y, x) -> Math.atan2(y + 0.0, x + 0.0)),
        real(named("sinh"), Math::sinh),
        real(named("cosh"), Math::cosh),
        real(named("tanh"), Math::tanh),
        real(named("asinh"), x -> Math.copySign(asinh(Math.abs(x)), x)),
        real(named("acosh"), MathFunctions::acosh),
        real(named("atanh"), x -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2),
        real(named("degrees"), Math::toDegrees),
        real(named("radians"), Math::toRadians));
  }

  private static Array<SqlFunction> bases() {

    return Array.of(
        total("bin").overload(BIGINT, STRING, (Long x) -> Long.toBinaryString(x)),
        total("hex")
            .overload(BIGINT, STRING, (Long x) -> Long.toHexString(x).toUpperCase(Locale.ROOT))
            .overload(BINARY, STRING, BaseEncodings::toHex)
            .overload(STRING, STRING, (String text) -> BaseEncodings.toHex(text.getBytes(UTF_8))),
        named("unhex").propagatesNull().total().overload(STRING, BINARY, BaseEncodings::fromHex),
        named("conv")
            .propagatesNull()
            .dependingOn(Variants::byAnsi)
            .overload(
                takes(STRING, INT, INT),
                STRING,
                values ->
                    Radix.convert(
                        values.string(0),
                        values.intValue(1),
                        values.intValue(2),
                        values.settings().isAnsi())));
  }

  private static ScalarFunction real(ScalarFunction function, DoubleUnaryOperator body) {
    return function.strict().total().overload(DOUBLE, DOUBLE, body::applyAsDouble);
  }

  private static ScalarFunction real(ScalarFunction function, DoubleBinaryOperator body) {
    return function.strict().total().overload(DOUBLE, DOUBLE, DOUBLE, body::applyAsDouble);
  }

  private static ScalarFunction logarithm(String name, double asymptote, DoubleUnaryOperator body) {
    return named(name)
        .propagatesNull()
        .total()
        .overload(DOUBLE, DOUBLE, (Double x) -> x <= asymptote ? null : body.applyAsDouble(x));
  }

  private static double asinh(double x) {
    return x > HUGE
        ? StrictMath.log(x) + StrictMath.log(2)
        : StrictMath.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
  }

  private static double acosh(double x) {
    if (x < 1) {
      return Double.NaN;
    }
    return x > HUGE
        ? StrictMath.log(x) + StrictMath.log(2)
        : StrictMath.log(x + Math.sqrt(x * x - 1));
  }

  private static @Nullable Long factorial(Integer n) {
    if (n < 0 || n > MAX_FACTORIAL) {
      return null;
    }
    long product = 1;
    for (int factor = 2; factor <= n; factor++) {
      product *= factor;
    }
    return product;
  }

  private static SqlFunction widthBucket() {
    ScalarFunction function = named("width_bucket").propagatesNull().total();
    for (TypePattern scale :
        List.of(DOUBLE, TypeFamily.YEAR_MONTH_INTERVAL, TypeFamily.DAY_TIME_INTERVAL)) {
      function =
          function.overload(
              takes(scale, scale, scale, BIGINT),
              BIGINT,
              values ->
                  bucket(
                      values.doubleValue(0),
                      values.doubleValue(1),
                      values.doubleValue(2),
                      values.longValue(3)));
    }
    return function;
  }

  /** The buckets run from start to end, which may be downwards; 0 and count + 1 lie outside. */
  private static @Nullable Long bucket(double value, double start, double end, long count) {
    if (count <= 0
        || count == Long.MAX_VALUE
        || Double.isNaN(value)
        || start == end
        || !Double.isFinite(start)
        || !Double.isFinite(end)) {
      return null;
    }
    if (start < end ? value < start : value > start) {
      return 0L;
    }
    if (start < end ? value >= end : value <= end) {
      return count + 1;
    }
    return (long) ((double) count * (value - start) / (end - start)) + 1;
  }
}
