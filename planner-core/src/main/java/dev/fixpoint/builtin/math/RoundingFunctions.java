package dev.fixpoint.builtin.math;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.NUMERIC;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.builtin.support.Operands;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.number.Decimals;
import dev.fixpoint.value.number.Integers;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The math functions that round. */
public final class RoundingFunctions {
  /** No number has a digit this far from its point, so a larger scale changes nothing more. */
  private static final int FARTHEST_DIGIT = 400;

  private RoundingFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        nearest(named("round"), RoundingMode.HALF_UP),
        nearest(named("bround"), RoundingMode.HALF_EVEN),
        directed(named("ceil", "ceiling"), RoundingMode.CEILING),
        directed(named("floor"), RoundingMode.FLOOR));
  }

  private static SqlFunction nearest(ScalarFunction function, RoundingMode mode) {
    return function.overload(
        takes(NUMERIC).optional(INT, Literal.of(0)), call -> toScale(function.name(), call, mode));
  }

  private static SqlFunction directed(ScalarFunction function, RoundingMode mode) {
    return function
        .overload(takes(NUMERIC), call -> toInteger(function.name(), call, mode))
        .overload(
            takes(Operands.AS_DECIMAL, ANY),
            call -> {
              if (!call.argument(1).isFoldable()
                  || !call.type(1).is(TypeKind.INT)
                  || call.constant(1) == null) {
                throw new SqlException(
                    "NON_FOLDABLE_ARGUMENT",
                    "the scale of `" + call.name() + "` must be an int constant");
              }
              return toScale(function.name(), call, mode);
            });
  }

  private static Expression toInteger(String name, CallSite call, RoundingMode mode) {
    Expression number = call.argument(0);
    DataType type = BIGINT;
    if (number.type() instanceof DecimalType decimal) {
      type = decimal.scale() == 0 ? decimal : resultType(decimal, 0);
    }
    Evaluator evaluator =
        values ->
            switch (values.type(0).kind()) {
              case DECIMAL -> values.decimal(0).setScale(0, mode);
              case FLOAT, DOUBLE ->
                  toLong(
                      mode == RoundingMode.FLOOR
                          ? Math.floor(values.doubleValue(0))
                          : Math.ceil(values.doubleValue(0)),
                      values.settings());
              default -> Long.valueOf(values.longValue(0));
            };
    boolean overflows = number.type().isFloatingPoint();
    Settings variant = call.settings().variant(overflows, false);
    Routine routine = Variants.routine(name, variant, NullBehavior.IFF_NULL_ARGUMENT, evaluator);
    return new Call(routine.withCanFail(overflows && variant.isAnsi()), Array.of(number), type);
  }

  private static Long toLong(double whole, Settings settings) {
    if (settings.isAnsi() && (whole < -0x1p63 || whole >= 0x1p63)) {
      throw overflow(whole, BIGINT);
    }
    return (long) whole;
  }

  private static Expression toScale(String name, CallSite call, RoundingMode mode) {
    int scale = scaleOf(call.constant(1));
    DataType type =
        call.type(0) instanceof DecimalType decimal ? resultType(decimal, scale) : call.type(0);
    Evaluator evaluator =
        values ->
            round(
                (Number) values.value(0),
                scaleOf(values.value(1)),
                mode,
                values.resultType(),
                values.settings());
    Routine routine =
        Variants.routine(
            name,
            call.settings().variant(type.isIntegral(), false),
            NullBehavior.IFF_NULL_ARGUMENT,
            evaluator);
    return new Call(routine.failingIf(RoundingFunctions::canOverflow), call.arguments(), type);
  }

  private static int scaleOf(@Nullable Object given) {
    return given instanceof Integer scale
        ? Math.max(-FARTHEST_DIGIT, Math.min(scale, FARTHEST_DIGIT))
        : 0;
  }

  private static boolean canOverflow(Array<Expression> numberAndScale) {
    Expression scale = numberAndScale.get(1);
    return !numberAndScale.get(0).type().isFloatingPoint()
        && (!scale.isFoldable() || scaleOf(scale.constantValue()) < 0);
  }

  /** Rounding can carry into one more digit before the point. */
  private static DecimalType resultType(DecimalType input, int scale) {
    int integerDigits = Math.max(Decimals.integerDigits(input), -scale) + 1;
    int kept = Math.max(0, Math.min(input.scale(), scale));
    return Decimals.bounded(integerDigits + kept, kept);
  }

  private static Number round(
      Number number, int scale, RoundingMode mode, DataType type, Settings settings) {
    if (!Double.isFinite(number.doubleValue())) {
      return number;
    }
    BigDecimal rounded = Decimals.valueOf(number).setScale(scale, mode);
    if (settings.isAnsi() && type.isIntegral() && !Integers.fits(rounded, type)) {
      throw overflow(number, type);
    }
    return switch (type.kind()) {
      case DECIMAL -> Decimals.fit(rounded, (DecimalType) type);
      case DOUBLE -> Double.valueOf(rounded.doubleValue());
      case FLOAT -> Float.valueOf(rounded.floatValue());
      default -> Integers.narrow(rounded.longValue(), type);
    };
  }

  private static SqlException overflow(Number number, DataType type) {
    return new SqlException(
        "ARITHMETIC_OVERFLOW", number + " does not fit in " + type + " once it is rounded");
  }
}
