package dev.fixpoint.builtin.support;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import io.vavr.collection.Array;

/** Makes the {@code try_} form of a function: NULL where the function itself would fail. */
public final class Lenient {
  private Lenient() {}

  /**
   * Binds the function to stand-ins for the arguments, so that a failure of an argument is not
   * swallowed, while that of an implicit cast is. The function must propagate NULL.
   */
  public static Expression bind(CallSite call, ScalarFunction.Binder function) {
    Array<Expression> arguments = call.arguments();
    if (Operands.areDecimal(call.type(0), call.type(1))) {
      // The digits of an integer literal decide the result's type, so they go into its own type.
      arguments = arguments.map(operand -> Casts.implicit(operand, Operands.decimalType(operand)));
    }
    Array<LambdaVariable> variables =
        arguments.zipWithIndex((argument, i) -> new LambdaVariable(i, "operand", argument.type()));
    Lambda body =
        new Lambda(
            variables,
            function.bind(
                call.withArguments(Array.narrow(variables))
                    .withCoercion(call.coercion().checkingErrors())));
    Evaluator evaluator =
        values -> {
          try {
            return body.invoke(
                values.environment(), Array.tabulate(values.size(), values::value).toJavaArray());
          } catch (SqlException e) {
            if (e.isRecoverable()) {
              return null;
            }
            throw e;
          }
        };
    boolean isPlain = Variants.arePlainNumbers(arguments);
    Settings variant = call.settings().variant(!isPlain, !isPlain && !body.type().isNumeric());
    if (body.body() instanceof Call operation) {
      variant = variant.keeping(operation.id().settings(), Switch.DECIMALS_KEEP_SCALE);
    }
    return new Call(
        Variants.routine(call.name(), variant, NullBehavior.PROPAGATES, evaluator)
            .withCanFail(false),
        arguments,
        body.type());
  }
}
