package dev.fixpoint.builtin.support;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.function.Function;

/**
 * Binds a function that is defined by an expression which uses its first operand twice, like
 * BETWEEN and nullif. The expression itself is best for the optimizer, but would evaluate a
 * nondeterministic operand twice, and double in size with each level of nesting. Such a call stays
 * a call, and evaluates each operand once.
 */
public final class SharedOperand {
  private static final int MAX_COPIED_NODES = 200;

  private SharedOperand() {}

  public static Expression bind(
      CallSite call, Function<Array<Expression>, Expression> definition, String name) {
    Array<Expression> operands = call.arguments();
    Expression shared = operands.head();
    if (shared.isDeterministic()
        && shared.size() <= MAX_COPIED_NODES
        && !shared.contains(Trait.SUBQUERY)) {
      return definition.apply(operands);
    }
    Array<LambdaVariable> variables =
        Array.tabulate(
            operands.size(), i -> new LambdaVariable(i, "operand", operands.get(i).type()));
    Lambda body = new Lambda(variables, definition.apply(Array.narrow(variables)));
    Evaluator evaluator =
        values ->
            body.invoke(
                values.environment(),
                Array.tabulate(values.size(), values::valueOrNull).toJavaArray());
    boolean coerces =
        !Variants.arePlainNumbers(operands)
            && operands.exists(each -> !each.type().equals(shared.type()));
    Settings variant = call.settings().variant(coerces, coerces && Variants.hasTimestamp(operands));
    return new Call(
        Variants.routine(name, variant, NullBehavior.UNKNOWN, evaluator)
            .withCanFail(body.canFail()),
        operands,
        body.type());
  }
}
