package dev.fixpoint.builtin.logic;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.FLOAT;

import dev.fixpoint.builtin.support.Operands;
import dev.fixpoint.builtin.support.SharedOperand;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Comparisons, logic and tests. */
public final class PredicateFunctions {
  private static final Signature PAIR = takes(ANY, ANY);
  private static final Signature CONDITIONS = takes(BOOLEAN, BOOLEAN).variadic(BOOLEAN);

  private PredicateFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        comparison(named("=", "=="), Operator.EQUAL),
        comparison(named("<=>", "equal_null"), Operator.NULL_SAFE_EQUAL),
        comparison(named("<"), Operator.LESS),
        comparison(named("<="), Operator.LESS_OR_EQUAL),
        comparison(named(">"), Operator.GREATER),
        comparison(named(">="), Operator.GREATER_OR_EQUAL),
        named("!=", "<>")
            .overload(
                PAIR,
                call ->
                    Expressions.not(
                        Operands.compare(
                            call, Operator.EQUAL, call.argument(0), call.argument(1)))),
        named("and").overload(CONDITIONS, call -> And.of(call.arguments())),
        named("or").overload(CONDITIONS, call -> Or.of(call.arguments())),
        named("not", "!").overload(takes(BOOLEAN), call -> Expressions.not(call.argument(0))),
        named("isnull").overload(takes(ANY), call -> Expressions.isNull(call.argument(0))),
        named("isnotnull").overload(takes(ANY), call -> Expressions.isNotNull(call.argument(0))),
        named("in").overload(takes(ANY).variadic(ANY), PredicateFunctions::in),
        named("between").overload(takes(ANY, ANY, ANY), PredicateFunctions::between),
        named("isnan")
            .neverNull()
            .total()
            .overload(
                takes(TypeFamily.oneOf(DOUBLE, FLOAT)),
                BOOLEAN,
                value -> !value.isNull(0) && Double.isNaN(value.doubleValue(0))));
  }

  private static SqlFunction comparison(ScalarFunction function, Operator operator) {
    return function.overload(
        PAIR, call -> Operands.compare(call, operator, call.argument(0), call.argument(1)));
  }

  private static Expression in(CallSite call) {
    Option<DataType> type =
        call.coercion().special().commonTypeByPosition(call.arguments().map(Expression::type));
    if (type.isEmpty()) {
      throw call.mismatch("the value and the list have no common type");
    }
    Operands.requireOrderable(call, type.get());
    Array<Expression> operands = Operands.castAll(call, call.arguments(), type.get());
    return operands.size() == 1 ? Literal.FALSE : Expressions.in(operands.head(), operands.tail());
  }

  private static Expression between(CallSite call) {
    return SharedOperand.bind(
        call,
        operands ->
            And.of(
                Operands.compare(call, Operator.GREATER_OR_EQUAL, operands.get(0), operands.get(1)),
                Operands.compare(call, Operator.LESS_OR_EQUAL, operands.get(0), operands.get(2))),
        "between");
  }
}
