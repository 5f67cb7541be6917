package dev.fixpoint.testkit.zoo;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.rule.Rule;
import java.util.function.Function;

/** Matches the calls that the wrong rules look for. */
final class Calls {
  private Calls() {}

  static Rule onFunction(String rule, String function, Function<Call, Expression> rewrite) {
    return Rule.onExpression(
        rule, Call.class, call -> isCallOf(function, call) ? rewrite.apply(call) : call);
  }

  static boolean isCallOf(String function, Expression expression) {
    return expression instanceof Call call && call.routine().name().equals(function);
  }

  static boolean isPlainAggregate(String function, Expression expression) {
    return expression instanceof AggregateCall call
        && call.routine().name().equals(function)
        && !call.isDistinct()
        && call.filter().isTrue()
        && call.arguments().forAll(argument -> argument.size() == 1);
  }

  static boolean isText(String text, Expression expression) {
    return expression instanceof Literal literal && text.equals(literal.value());
  }

  static boolean isIntBetween(long least, long greatest, Expression expression) {
    return expression instanceof Literal literal
        && literal.type().isIntegral()
        && literal.value() instanceof Number number
        && number.longValue() >= least
        && number.longValue() <= greatest;
  }

  static int intOf(Expression literal) {
    return ((Number) literal.constantValue()).intValue();
  }

  static Expression argument(Expression call, int index) {
    return call.children().get(index);
  }
}
