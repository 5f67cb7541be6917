package dev.fixpoint.compare.run;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.PlanExpression;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.function.IntSupplier;

/** Replaces each nondeterministic call by a coin that the run tosses, with a value on each side. */
final class Chance {
  private Chance() {}

  /** The node with coins in its own expressions. */
  static LogicalPlan withCoins(LogicalPlan node, IntSupplier toss) {
    return node.mapExpressions(
        root -> root.transformUp(Trait.NONDETERMINISTIC, part -> coinFor(part, toss)));
  }

  private static Expression coinFor(Expression expression, IntSupplier toss) {
    if (expression instanceof Call call
        && call.routine().volatility() == Volatility.NONDETERMINISTIC) {
      Array<Literal> sides = sidesOf(call.type());
      Routine coin =
          Routine.of("coin", (self, environment) -> sides.get(toss.getAsInt()).value())
              .withVolatility(Volatility.NONDETERMINISTIC)
              .withCanFail(call.routine().canFail());
      return new Call(coin, call.arguments(), call.type());
    }
    if (!expression.isDeterministic()
        && !(expression instanceof PlanExpression)
        && expression.children().forAll(Expression::isDeterministic)) {
      throw new Undecidable("no coin stands for " + expression);
    }
    return expression;
  }

  private static Array<Literal> sidesOf(DataType type) {
    Array<Literal> numbers =
        type.isFloatingPoint()
            ? Array.of(Literal.of(0.25), Literal.of(0.75))
            : Array.of(Literal.of(0), Literal.of(1));
    if (!Casts.canCast(numbers.head().type(), type)) {
      throw new Undecidable("no coin has sides of the type " + type);
    }
    return numbers.map(number -> new Literal(Casts.tryCast(number, type).constantValue(), type));
  }
}
