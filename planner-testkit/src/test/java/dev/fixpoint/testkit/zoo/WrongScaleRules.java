package dev.fixpoint.testkit.zoo;

import static dev.fixpoint.testkit.zoo.Calls.argument;
import static dev.fixpoint.testkit.zoo.Calls.intOf;
import static dev.fixpoint.testkit.zoo.Calls.isCallOf;
import static dev.fixpoint.testkit.zoo.Calls.isIntBetween;
import static dev.fixpoint.testkit.zoo.Calls.onFunction;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import io.vavr.collection.Array;
import java.math.BigDecimal;

/** Right for round numbers: wrong at a half, at the last digit, or past a type's precision. */
final class WrongScaleRules {
  private WrongScaleRules() {}

  static Array<Rule> all() {
    return Array.of(
        onFunction("RoundOnce", "round", WrongScaleRules::roundOnce),
        Rule.onExpression("NarrowTheScaleOnce", Cast.class, WrongScaleRules::narrowOnce),
        onFunction("CompareBigintsWithoutTheirCasts", "=", WrongScaleRules::withoutCasts),
        onFunction("StrictBoundOneCentUp", ">", WrongScaleRules::nextCent),
        onFunction(
            "HalvesRoundUp",
            "bround",
            call ->
                call.type() instanceof DecimalType
                    ? Builtins.call("round", call.arguments().toJavaArray(Expression[]::new))
                    : call),
        onFunction("WideProductIsExact", "*", WrongScaleRules::regroup));
  }

  private static Expression roundOnce(Call call) {
    Expression inner = call.argument(0);
    return call.type() instanceof DecimalType
            && isCallOf("round", inner)
            && call.arguments().size() == 2
            && inner.children().size() == 2
            && isIntBetween(0, 5, call.argument(1))
            && isIntBetween(intOf(call.argument(1)) + 1, 6, argument(inner, 1))
        ? Casts.tryCast(Builtins.call("round", argument(inner, 0), call.argument(1)), call.type())
        : call;
  }

  private static Expression narrowOnce(Cast outer) {
    return outer.type() instanceof DecimalType last
            && outer.child() instanceof Cast inner
            && inner.type() instanceof DecimalType middle
            && inner.child().type() instanceof DecimalType
            && middle.scale() > last.scale()
            && inner.mode() != Cast.Mode.TRY
        ? Casts.tryCast(inner.child(), last)
        : outer;
  }

  private static Expression withoutCasts(Call call) {
    return call.arguments()
            .forAll(
                side ->
                    side instanceof Cast cast
                        && cast.type().equals(DataTypes.DOUBLE)
                        && cast.child().type().equals(DataTypes.BIGINT))
        ? Expressions.equal(argument(call.argument(0), 0), argument(call.argument(1), 0))
        : call;
  }

  /** Takes every decimal with a fraction to count cents. */
  private static Expression nextCent(Call call) {
    return call.argument(1) instanceof Literal bound
            && bound.value() instanceof BigDecimal value
            && value.scale() >= 2
            && value.abs().compareTo(BigDecimal.TEN) < 0
        ? Expressions.compare(
            Operator.GREATER_OR_EQUAL,
            call.argument(0),
            new Literal(value.add(new BigDecimal("0.01")), bound.type()))
        : call;
  }

  /** Regroups a product, whose steps round where they would pass 38 digits. */
  private static Expression regroup(Call call) {
    return call.type() instanceof DecimalType
            && isCallOf("*", call.argument(0))
            && call.argument(0).type() instanceof DecimalType
        ? Casts.tryCast(
            Builtins.call(
                "try_multiply",
                argument(call.argument(0), 0),
                Builtins.call("try_multiply", argument(call.argument(0), 1), call.argument(1))),
            call.type())
        : call;
  }
}
