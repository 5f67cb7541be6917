package dev.fixpoint.builtin.math;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Operands;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.number.Arithmetic;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** Binds one binary operator to numbers. */
final class ArithmeticOperator implements Routine.Implementation {
  private final Arithmetic operation;
  private final Routine fallible;
  private final Routine withoutOverflow;

  ArithmeticOperator(Arithmetic operation, Operator tag) {
    this.operation = operation;
    Routine routine =
        Routine.of(RoutineId.builtin(operation.symbol()), this)
            .withNulls(NullBehavior.IFF_NULL_ARGUMENT)
            .withOperator(tag);
    this.fallible = operation == Arithmetic.POSITIVE_REMAINDER ? routine : routine.asInfix();
    this.withoutOverflow =
        operation.hasDivisor()
            ? fallible.failingIf(operands -> !isPositiveConstant(operands.get(1)))
            : fallible.withCanFail(false);
  }

  Expression bind(CallSite written) {
    CallSite call = Operands.withStringsAsDoubles(written);
    Expression left = call.argument(0);
    Expression right = call.argument(1);
    if (Operands.areDecimal(left.type(), right.type())) {
      return onDecimals(
          call,
          Casts.implicit(left, Operands.decimalType(left)),
          Casts.implicit(right, Operands.decimalType(right)));
    }
    DataType type = operandType(call);
    Array<Expression> operands = Operands.castAll(call, call.arguments(), type);
    if (type.is(TypeKind.DECIMAL)) {
      return onDecimals(call, operands.get(0), operands.get(1));
    }
    boolean overflows = type.isIntegral() && !operation.hasDivisor();
    return build(call, operands, type, overflows);
  }

  private DataType operandType(CallSite call) {
    DataType common = call.coercion().commonType(call.type(0), call.type(1)).getOrElse(STRING);
    if (operation == Arithmetic.DIVIDE && call.type(0).is(TypeKind.NULL) && common.isNumeric()) {
      return DOUBLE;
    }
    if (operation == Arithmetic.INTEGRAL_DIVIDE) {
      if (common.isIntegral() || common.is(TypeKind.NULL)) {
        return BIGINT;
      }
      if (!common.is(TypeKind.DECIMAL)) {
        throw call.mismatch("the operands must be integers, decimals or intervals");
      }
    }
    if (!common.isNumeric() && !common.is(TypeKind.NULL)) {
      throw call.mismatch("the operator is not defined for these types");
    }
    return common.is(TypeKind.NULL)
            || (operation == Arithmetic.DIVIDE && !common.is(TypeKind.DECIMAL))
        ? DOUBLE
        : common;
  }

  private Expression onDecimals(CallSite call, Expression left, Expression right) {
    DataType type = operation.resultType((DecimalType) left.type(), (DecimalType) right.type());
    if (call.settings().has(Switch.DECIMALS_KEEP_SCALE)) {
      DataType keeping =
          operation.resultTypeKeepingScale((DecimalType) left.type(), (DecimalType) right.type());
      if (!keeping.equals(type)) {
        Settings variant = Variants.byAnsi(call).with(Switch.DECIMALS_KEEP_SCALE);
        Routine routine =
            Routine.of(fallible.id().under(variant), this)
                .withNulls(NullBehavior.PROPAGATES)
                .withCanFail(variant.isAnsi());
        return new Call(routine.asInfix(), Array.of(left, right), keeping);
      }
    }
    // Below the greatest precision, the result's type has room for every result. That of pmod has
    // not: it can be as large as the divisor.
    boolean overflows =
        !(type instanceof DecimalType decimal)
            || decimal.precision() == DecimalType.MAX_PRECISION
            || operation == Arithmetic.POSITIVE_REMAINDER;
    return build(call, Array.of(left, right), type, overflows);
  }

  private Expression build(
      CallSite call, Array<Expression> operands, DataType type, boolean overflows) {
    if (call.settings().isAnsi() || !(overflows || operation.hasDivisor())) {
      return new Call(overflows ? fallible : withoutOverflow, operands, type);
    }
    // It has no operator's tag: what rules know of the checked operators does not hold for it.
    boolean wraps = type.isIntegral() && !operation.hasDivisor();
    Routine lenient =
        Routine.of(fallible.id().under(Variants.byAnsi(call)), this)
            .withNulls(wraps ? NullBehavior.IFF_NULL_ARGUMENT : NullBehavior.PROPAGATES)
            .withCanFail(false);
    return new Call(
        operation == Arithmetic.POSITIVE_REMAINDER ? lenient : lenient.asInfix(), operands, type);
  }

  private static boolean isPositiveConstant(Expression divisor) {
    Expression value =
        divisor instanceof Cast cast && (cast.mode() == Cast.Mode.IMPLICIT || cast.isLossless())
            ? cast.child()
            : divisor;
    return value instanceof Literal literal
        && literal.type().isNumeric()
        && literal.value() instanceof Number number
        && number.doubleValue() > 0;
  }

  @Override
  public @Nullable Object evaluate(Call call, Environment environment) {
    Object left = call.argument(0).evaluate(environment);
    Object right = left == null ? null : call.argument(1).evaluate(environment);
    if (left == null || right == null) {
      return null;
    }
    return call.id().settings().isAnsi()
        ? operation.apply((Number) left, (Number) right, call.type())
        : operation.applyLeniently((Number) left, (Number) right, call.type());
  }
}
