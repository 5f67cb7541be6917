package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.cast.TypeFamily.ANY_TIMESTAMP;
import static dev.fixpoint.expr.NullBehavior.IFF_NULL_ARGUMENT;

import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic operators on dates, times and intervals. Each method gives null if no operand is
 * one of those, and otherwise binds the call or refuses it.
 */
public final class TemporalArithmetic {
  private TemporalArithmetic() {}

  public static @Nullable Expression add(CallSite call) {
    if (!hasTemporalOperand(call)) {
      return null;
    }
    if (areIntervals(call)) {
      return IntervalArithmetic.add(call);
    }
    boolean amountFirst = isPoint(call.type(1)) || isInterval(call.type(0));
    return DateTimeArithmetic.plus(amountFirst ? swapped(call) : call);
  }

  public static @Nullable Expression subtract(CallSite call) {
    if (!hasTemporalOperand(call)) {
      return null;
    }
    if (areIntervals(call)) {
      return IntervalArithmetic.subtract(call);
    }
    boolean byAmount = isInterval(call.type(1)) || call.type(1).isNumeric();
    return byAmount ? DateTimeArithmetic.minus(call) : DateTimeArithmetic.difference(call);
  }

  public static @Nullable Expression multiply(CallSite call) {
    if (isInterval(call.type(0))) {
      return IntervalArithmetic.multiply(call);
    }
    return isInterval(call.type(1)) ? IntervalArithmetic.multiply(swapped(call)) : null;
  }

  public static @Nullable Expression divide(CallSite call) {
    return isInterval(call.type(0)) ? IntervalArithmetic.divide(call) : null;
  }

  public static @Nullable Expression integralDivide(CallSite call) {
    return hasTemporalOperand(call) && areIntervals(call)
        ? IntervalArithmetic.quotient(call)
        : null;
  }

  public static @Nullable Expression negate(CallSite call) {
    return isInterval(call.type(0)) ? IntervalArithmetic.negate(call) : null;
  }

  public static @Nullable Expression abs(CallSite call) {
    return call.type(0) instanceof IntervalType ? IntervalArithmetic.abs(call) : null;
  }

  /** An operator that is NULL for a NULL operand, and may fail. */
  static Call operation(
      String symbol, Array<Expression> operands, DataType type, Evaluator evaluator) {
    return operation(symbol, Settings.DEFAULT, operands, type, evaluator);
  }

  /** One that depends on settings, and if it is lenient gives NULL instead of some errors. */
  static Call operation(
      String symbol,
      Settings variant,
      Array<Expression> operands,
      DataType type,
      Evaluator evaluator,
      String... errorClasses) {
    return new Call(
        Variants.routine(symbol, variant, IFF_NULL_ARGUMENT, evaluator, errorClasses).asInfix(),
        operands,
        type);
  }

  private static CallSite swapped(CallSite call) {
    return call.withArguments(call.arguments().reverse());
  }

  private static boolean hasTemporalOperand(CallSite call) {
    return call.arguments()
        .exists(operand -> isPoint(operand.type()) || isInterval(operand.type()));
  }

  private static boolean areIntervals(CallSite call) {
    return call.arguments()
        .forAll(operand -> isInterval(operand.type()) || operand.type().is(TypeKind.NULL));
  }

  private static boolean isPoint(DataType type) {
    return type.is(TypeKind.DATE) || type.is(TypeKind.TIME) || ANY_TIMESTAMP.matches(type);
  }

  private static boolean isInterval(DataType type) {
    return type instanceof IntervalType || type.is(TypeKind.CALENDAR_INTERVAL);
  }
}
