package dev.fixpoint.testkit.zoo;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.rule.Rule;
import io.vavr.collection.Array;
import java.util.function.Function;

/** Identities of algebra and logic that NULL, NaN, rounding, range or chance break. */
final class WrongExpressionRules {
  private WrongExpressionRules() {}

  static Array<Rule> all() {
    return Array.of(
        onCall(
            "SelfEqualityIsTrue",
            Operator.EQUAL,
            call -> call.isDeterministic() && hasEqualSides(call) ? Literal.TRUE : call),
        onCall(
            "RandomEqualsItself",
            Operator.NULL_SAFE_EQUAL,
            call -> hasEqualSides(call) ? Literal.TRUE : call),
        onCall(
            "TimesZeroIsZero",
            Operator.MULTIPLY,
            call -> call.type().isIntegral() && isZero(call.argument(1)) ? call.argument(1) : call),
        onCall(
            "PlusZeroIsIdentity",
            Operator.ADD,
            call ->
                call.type().isFloatingPoint() && isZero(call.argument(1))
                    ? call.argument(0)
                    : call),
        onCall(
            "ReassociateFloatingPoint",
            Operator.ADD,
            call ->
                call.type().isFloatingPoint()
                        && call.argument(0) instanceof Call inner
                        && inner.is(Operator.ADD)
                    ? Builtins.call(
                        "+",
                        inner.argument(0),
                        Builtins.call("+", inner.argument(1), call.argument(1)))
                    : call),
        onCall(
            "DropNullFromInList",
            Operator.IN,
            call ->
                call.arguments().size() > 2 && call.arguments().last().isNull()
                    ? Expressions.in(call.argument(0), call.arguments().tail().init())
                    : call),
        onCall(
            "NegateLessAsGreater",
            Operator.NOT,
            call ->
                call.argument(0) instanceof Call less && less.is(Operator.LESS)
                    ? Expressions.compare(Operator.GREATER, less.argument(0), less.argument(1))
                    : call),
        onCall("TruncateConstantToUnwrapCast", Operator.EQUAL, WrongExpressionRules::unwrapCast),
        onCall(
            "LikeWithUnderscoreAsPrefix",
            Operator.LIKE,
            call ->
                call.argument(1) instanceof Literal literal
                        && literal.value() instanceof String pattern
                        && pattern.matches("[^%\\\\]+%")
                    ? Builtins.call(
                        "startswith", call.argument(0), Literal.of(pattern.replace("%", "")))
                    : call),
        Rule.onExpression(
            "UpperOfLowerIsInner",
            Call.class,
            call ->
                call.routine().name().equals("upper")
                        && call.argument(0) instanceof Call inner
                        && inner.routine().name().equals("lower")
                    ? inner
                    : call),
        Rule.onExpression(
            "ExcludedMiddle",
            Or.class,
            or ->
                or.isDeterministic()
                        && or.operands()
                            .exists(operand -> or.operands().contains(Expressions.not(operand)))
                    ? Literal.TRUE
                    : or),
        Rule.onExpression(
            "CaseOfTrueFalseIsItsCondition",
            Case.class,
            choice ->
                choice.branchCount() == 1
                        && choice.result(0).isTrue()
                        && choice.otherwise().isFalse()
                    ? choice.condition(0)
                    : choice),
        Rule.onExpression(
            "DropInnerCast",
            Cast.class,
            outer ->
                outer.child() instanceof Cast inner && inner.child().type().equals(outer.type())
                    ? inner.child()
                    : outer),
        Rule.onExpression(
            "FoldInDeadBranch",
            Call.class,
            call -> call.isFoldable() ? new Literal(call.constantValue(), call.type()) : call));
  }

  private static Rule onCall(String name, Operator operator, Function<Call, Expression> rewrite) {
    return Rule.onExpression(
        name, Call.class, call -> call.is(operator) ? rewrite.apply(call) : call);
  }

  private static boolean hasEqualSides(Call call) {
    return call.argument(0).equals(call.argument(1));
  }

  private static boolean isZero(Expression value) {
    return value instanceof Literal literal
        && literal.value() instanceof Number number
        && number.doubleValue() == 0;
  }

  private static Expression unwrapCast(Call call) {
    if (call.argument(0) instanceof Cast cast
        && cast.child().type().isIntegral()
        && cast.type().isFloatingPoint()
        && call.argument(1) instanceof Literal constant) {
      return Expressions.equal(cast.child(), Casts.tryCast(constant, cast.child().type()));
    }
    return call;
  }
}
