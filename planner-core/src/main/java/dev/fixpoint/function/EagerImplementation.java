package dev.fixpoint.function;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Routine;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Evaluates the arguments from the left, then hands them to an {@link Evaluator}. */
record EagerImplementation(Evaluator evaluator, boolean stopsAtNull)
    implements Routine.Implementation {
  @Override
  public @Nullable Object evaluate(Call call, Environment environment) {
    @Nullable Object[] values = new Object[call.arguments().size()];
    for (int i = 0; i < values.length; i++) {
      Expression argument = call.argument(i);
      values[i] = argument instanceof Lambda ? argument : argument.evaluate(environment);
      if (values[i] == null && stopsAtNull) {
        return null;
      }
    }
    try {
      Object result = evaluator.evaluate(new Arguments(call, values, environment));
      environment.budget().spendOn(result);
      return UserCode.result(call.routine().name(), result, call.type());
    } catch (SqlException e) {
      throw e;
    } catch (RuntimeException e) {
      String hint =
          Arrays.asList(values).contains(null)
              ? "; it got a NULL, which a strict function would not"
              : "";
      throw new SqlException(
          "FAILED_EXECUTE_UDF", "`" + call.routine().name() + "` failed with " + e + hint, e);
    }
  }
}
