package dev.fixpoint.builtin.logic;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.FLOAT;

import dev.fixpoint.builtin.support.Branches;
import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Operands;
import dev.fixpoint.builtin.support.SharedOperand;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;

/** Functions that choose among their arguments. Most evaluate only those that they need. */
public final class ConditionalFunctions {
  private static final TypeFamily CONDITION = TypeFamily.exactly(BOOLEAN);
  private static final TypeFamily FLOATING = TypeFamily.oneOf(DOUBLE, FLOAT);

  private ConditionalFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        named("coalesce").overload(takes(ANY).variadic(ANY), ConditionalFunctions::coalesce),
        named("nvl", "ifnull").overload(takes(ANY, ANY), ConditionalFunctions::coalesce),
        named("zeroifnull").overload(takes(ANY), call -> coalesce(withZero(call))),
        named("nullif").overload(takes(ANY, ANY), ConditionalFunctions::nullIf),
        named("nullifzero").overload(takes(ANY), call -> nullIf(withZero(call))),
        named("if").overload(takes(CONDITION, ANY, ANY), call -> choose(call, call.argument(0))),
        named("nvl2")
            .overload(
                takes(ANY, ANY, ANY),
                call -> choose(call, Expressions.isNotNull(call.argument(0)))),
        named("when", "case").overload(takes(ANY, ANY).variadic(ANY), ConditionalFunctions::when),
        named("nanvl")
            .overload(takes(FLOATING, FLOATING), ConditionalFunctions::nanvl)
            .overload(
                takes(TypeFamily.of("float", FLOAT), TypeFamily.of("void", DataTypes.NULL)),
                ConditionalFunctions::nanvl),
        named("greatest").overload(takes(ANY, ANY).variadic(ANY), call -> extreme(call, 1)),
        named("least").overload(takes(ANY, ANY).variadic(ANY), call -> extreme(call, -1)));
  }

  private static CallSite withZero(CallSite call) {
    return call.withArguments(call.arguments().append(Literal.of(0)));
  }

  private static Expression coalesce(CallSite call) {
    return Expressions.coalesce(call.unifiedArguments());
  }

  private static Expression nullIf(CallSite call) {
    return SharedOperand.bind(
        call,
        operands ->
            Case.of(
                Operands.compare(call, Operator.EQUAL, operands.get(0), operands.get(1)),
                Literal.nullOf(call.type(0)),
                operands.get(0)),
        "nullif");
  }

  private static Expression choose(CallSite call, Expression condition) {
    return new Case(
        call.coercion()
            .unify(call.arguments().tail(), "the results of `" + call.name() + "`")
            .prepend(condition));
  }

  /** Takes conditions and results in turn, and then perhaps the ELSE. */
  private static Expression when(CallSite call) {
    Array<Expression> parts =
        call.size() % 2 == 1 ? call.arguments() : call.arguments().append(Literal.NULL);
    return Branches.of(call, parts, ConditionalFunctions::requireBoolean);
  }

  private static Expression requireBoolean(Expression condition) {
    if (!condition.type().is(TypeKind.BOOLEAN)) {
      throw new SqlException(
          "DATATYPE_MISMATCH", "a condition of CASE must be boolean, not " + condition.type());
    }
    return condition;
  }

  private static Expression nanvl(CallSite call) {
    Routine routine =
        Routine.of(
            RoutineId.builtin("nanvl"),
            (bound, environment) -> {
              Object first = bound.argument(0).evaluate(environment);
              return first instanceof Number number && Double.isNaN(number.doubleValue())
                  ? bound.argument(1).evaluate(environment)
                  : first;
            });
    Array<Expression> operands = call.unifiedArguments();
    return new Call(
        routine.withNulls(NullBehavior.ONLY_FROM_NULL).withCanFail(false),
        operands,
        operands.head().type());
  }

  private static Expression extreme(CallSite call, int direction) {
    DataType type =
        call.coercion()
            .special()
            .commonTypeKeepingStrings(call.arguments().map(Expression::type))
            .getOrElseThrow(() -> call.mismatch("the arguments have no common type"));
    Operands.requireOrderable(call, type);
    Evaluator evaluator =
        values -> {
          Object best = null;
          for (int i = 0; i < values.size(); i++) {
            if (!values.isNull(i)
                && (best == null
                    || Integer.signum(type.compare(values.value(i), best)) == direction)) {
              best = values.value(i);
            }
          }
          return best;
        };
    return new Call(
        Declarations.routine(call.name(), NullBehavior.ONLY_FROM_NULL, evaluator)
            .withCanFail(false),
        Operands.castAll(call, call.arguments(), type),
        type);
  }
}
