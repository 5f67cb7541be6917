package dev.fixpoint.builtin.support;

import static dev.fixpoint.cast.TypeFamily.ANY_DECIMAL;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.FLOAT;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.SMALLINT;
import static dev.fixpoint.type.DataTypes.TINYINT;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.number.Decimals;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.math.BigDecimal;

/** Brings operands to the types that an operator works on. */
public final class Operands {
  /** A decimal; any other number becomes the decimal that stands for its type. */
  public static final TypeFamily AS_DECIMAL =
      Array.of(TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE)
          .foldLeft(
              ANY_DECIMAL, (family, type) -> family.casting(Decimals.typeFor(type), type.kind()));

  private Operands() {}

  /**
   * An integer as a decimal. A literal gets only the digits that it has, so that {@code price * 2}
   * is not widened by ten.
   */
  public static DecimalType decimalType(Expression operand) {
    DataType type = operand.type();
    if (operand instanceof Literal literal
        && type.isIntegral()
        && !type.is(TypeKind.TINYINT)
        && literal.value() instanceof Number number) {
      return new DecimalType(BigDecimal.valueOf(number.longValue()).precision(), 0);
    }
    return Decimals.typeFor(type);
  }

  /** Whether one operand is a decimal and the other a decimal or an integer. */
  public static boolean areDecimal(DataType left, DataType right) {
    return left.is(TypeKind.DECIMAL)
        ? right.is(TypeKind.DECIMAL) || right.isIntegral()
        : right.is(TypeKind.DECIMAL) && left.isIntegral();
  }

  public static Array<Expression> castAll(
      CallSite call, Array<Expression> operands, DataType type) {
    return Trees.map(operands, operand -> call.coercion().cast(operand, type));
  }

  public static void requireOrderable(CallSite call, DataType type) {
    if (!type.isOrderable()) {
      throw call.mismatch("values of " + type + " cannot be compared");
    }
  }

  /** Compares two of a call's operands, in the type that coercion finds for them. */
  public static Expression compare(
      CallSite call, Operator operator, Expression left, Expression right) {
    Coercion coercion = call.coercion();
    if (coercion.special().followsHive()
        && (operator == Operator.EQUAL || operator == Operator.NULL_SAFE_EQUAL)) {
      if (left.type().is(TypeKind.BOOLEAN) && right.type().isNumeric()) {
        return booleanWithNumber(call, operator, left, right);
      }
      if (left.type().isNumeric() && right.type().is(TypeKind.BOOLEAN)) {
        return booleanWithNumber(call, operator, right, left);
      }
    }
    DataType type = comparisonType(call, left, right);
    requireOrderable(call, type);
    return Expressions.compare(operator, coercion.cast(left, type), coercion.cast(right, type));
  }

  /** True equals 1, and false equals 0. */
  private static Expression booleanWithNumber(
      CallSite call, Operator operator, Expression truth, Expression number) {
    if (number instanceof Literal literal
        && literal.value() instanceof BigDecimal value
        && value.signum() == 0) {
      // The type of 0.0 cannot hold the 1 that true would become.
      return Expressions.compare(operator, truth, Literal.FALSE);
    }
    return Expressions.compare(operator, call.coercion().cast(truth, number.type()), number);
  }

  /** With ANSI mode off, arithmetic reads a string as a double. */
  public static CallSite withStringsAsDoubles(CallSite call) {
    if (!call.coercion().special().followsHive()) {
      return call;
    }
    return call.withArguments(
        call.arguments()
            .map(
                operand ->
                    operand.type().is(TypeKind.STRING)
                        ? call.coercion().cast(operand, DOUBLE)
                        : operand));
  }

  private static DataType comparisonType(CallSite call, Expression left, Expression right) {
    if (left.type().equals(right.type())) {
      return left.type();
    }
    if (areDecimal(left.type(), right.type())) {
      return Decimals.wider(decimalType(left), decimalType(right));
    }
    Option<DataType> type = call.coercion().special().comparisonType(left.type(), right.type());
    if (type.isEmpty()) {
      throw call.mismatch(left.type() + " cannot be compared with " + right.type());
    }
    return type.get();
  }
}
