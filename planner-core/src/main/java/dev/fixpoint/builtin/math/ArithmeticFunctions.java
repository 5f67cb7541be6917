package dev.fixpoint.builtin.math;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.NUMERIC;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Lenient;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.builtin.temporal.TemporalArithmetic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.number.Arithmetic;
import dev.fixpoint.value.number.Integers;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators, and their {@code try_} forms. */
public final class ArithmeticFunctions {
  private static final Signature ONE = takes(ANY);
  private static final Signature TWO = takes(ANY, ANY);

  private ArithmeticFunctions() {}

  public static Array<SqlFunction> functions() {
    ScalarFunction.Binder add = binary(Arithmetic.ADD, Operator.ADD, TemporalArithmetic::add);
    ScalarFunction.Binder subtract =
        binary(Arithmetic.SUBTRACT, Operator.SUBTRACT, TemporalArithmetic::subtract);
    ScalarFunction.Binder multiply =
        binary(Arithmetic.MULTIPLY, Operator.MULTIPLY, TemporalArithmetic::multiply);
    ScalarFunction.Binder divide =
        binary(Arithmetic.DIVIDE, Operator.DIVIDE, TemporalArithmetic::divide);
    ScalarFunction.Binder remainder =
        new ArithmeticOperator(Arithmetic.REMAINDER, Operator.REMAINDER)::bind;
    return Array.of(
        named("+").overload(TWO, add),
        named("-").overload(TWO, subtract),
        named("*").overload(TWO, multiply),
        named("/").overload(TWO, divide),
        named("%", "mod").overload(TWO, remainder),
        named("div")
            .overload(
                TWO,
                binary(
                    Arithmetic.INTEGRAL_DIVIDE,
                    Operator.FUNCTION,
                    TemporalArithmetic::integralDivide)),
        named("pmod")
            .overload(
                TWO,
                new ArithmeticOperator(Arithmetic.POSITIVE_REMAINDER, Operator.FUNCTION)::bind),
        named("negative").overload(ONE, ArithmeticFunctions::negative),
        named("positive").overload(ONE, ArithmeticFunctions::positive),
        named("abs").overload(ONE, ArithmeticFunctions::abs),
        lenient("try_add", add),
        lenient("try_subtract", subtract),
        lenient("try_multiply", multiply),
        lenient("try_divide", divide),
        lenient("try_mod", remainder));
  }

  /** Binds an operator to dates, times and intervals; null if no operand is one. */
  private interface TemporalBinder {
    @Nullable Expression bind(CallSite call);
  }

  private static ScalarFunction.Binder binary(
      Arithmetic operation, Operator tag, TemporalBinder temporal) {
    ArithmeticOperator numeric = new ArithmeticOperator(operation, tag);
    return call -> {
      Expression bound =
          call.type(0).isNumeric() && call.type(1).isNumeric() ? null : temporal.bind(call);
      return bound != null ? bound : numeric.bind(call);
    };
  }

  private static Expression positive(CallSite call) {
    boolean interval =
        call.type(0) instanceof IntervalType || call.type(0).is(TypeKind.CALENDAR_INTERVAL);
    Expression operand = interval ? call.argument(0) : call.coerced(0, NUMERIC);
    return new Call(
        Declarations.routine("positive", NullBehavior.IFF_NULL_ARGUMENT, values -> values.value(0))
            .withCanFail(false),
        Array.of(operand),
        operand.type());
  }

  private static Expression negative(CallSite call) {
    Expression temporal = call.type(0).isNumeric() ? null : TemporalArithmetic.negate(call);
    return temporal != null ? temporal : unary(call, Operator.NEGATE, ArithmeticFunctions::negate);
  }

  private static Expression abs(CallSite call) {
    Expression temporal = call.type(0).isNumeric() ? null : TemporalArithmetic.abs(call);
    return temporal != null
        ? temporal
        : unary(
            call,
            Operator.FUNCTION,
            value -> Math.copySign(1, value.doubleValue(0)) < 0 ? negate(value) : value.value(0));
  }

  private static Expression unary(CallSite call, Operator tag, Evaluator evaluator) {
    Expression operand = call.coerced(0, NUMERIC);
    boolean overflows = operand.type().isIntegral();
    Settings variant = call.settings().variant(overflows, false);
    Routine routine =
        Variants.routine(call.name(), variant, NullBehavior.IFF_NULL_ARGUMENT, evaluator)
            .withOperator(variant.isAnsi() ? tag : Operator.FUNCTION)
            .withCanFail(overflows && variant.isAnsi());
    return new Call(routine, Array.of(operand), operand.type());
  }

  private static Object negate(Arguments operand) {
    DataType type = operand.type(0);
    if (type.isIntegral()
        && operand.longValue(0) == Integers.min(type)
        && operand.settings().isAnsi()) {
      throw new SqlException(
          "ARITHMETIC_OVERFLOW",
          "the negative of " + operand.value(0) + " does not fit in " + type);
    }
    return switch (type.kind()) {
      case DECIMAL -> operand.decimal(0).negate();
      case DOUBLE -> Double.valueOf(-operand.doubleValue(0));
      case FLOAT -> Float.valueOf(-(Float) operand.value(0));
      default -> Integers.narrow(-operand.longValue(0), type);
    };
  }

  private static SqlFunction lenient(String name, ScalarFunction.Binder operator) {
    return named(name).overload(TWO, call -> Lenient.bind(call, operator));
  }
}
