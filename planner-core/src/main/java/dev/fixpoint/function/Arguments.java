package dev.fixpoint.function;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapValue;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a call's arguments, for one row. The typed getters are for values that are not
 * NULL, as those of a function that propagates NULL never are.
 */
public final class Arguments {
  private final Expression call;
  private final @Nullable Object[] values;
  private final Environment environment;

  Arguments(Expression call, @Nullable Object[] values, Environment environment) {
    this.call = call;
    this.values = values;
    this.environment = environment;
  }

  public int size() {
    return values.length;
  }

  public DataType type(int index) {
    return call.children().get(index).type();
  }

  /** The call that is being evaluated. */
  public Expression call() {
    return call;
  }

  public DataType resultType() {
    return call.type();
  }

  /** The settings that the call's routine is bound to; see {@link ScalarFunction#dependingOn}. */
  public Settings settings() {
    return ((RoutineCall) call).id().settings();
  }

  /** The query's start, its random numbers and its deadline. */
  public Environment environment() {
    return environment;
  }

  public boolean isNull(int index) {
    return values[index] == null;
  }

  public @Nullable Object valueOrNull(int index) {
    return values[index];
  }

  /** An argument that is not NULL. Positions count from 0. */
  public Object value(int index) {
    return requireNonNull(values[index], "the argument is NULL");
  }

  public boolean bool(int index) {
    return (Boolean) value(index);
  }

  public int intValue(int index) {
    return ((Number) value(index)).intValue();
  }

  public long longValue(int index) {
    return ((Number) value(index)).longValue();
  }

  public double doubleValue(int index) {
    return ((Number) value(index)).doubleValue();
  }

  public BigDecimal decimal(int index) {
    return (BigDecimal) value(index);
  }

  public String string(int index) {
    return (String) value(index);
  }

  public byte[] bytes(int index) {
    return (byte[]) value(index);
  }

  /** The elements of an array, or the fields of a struct. */
  @SuppressWarnings("unchecked")
  public List<@Nullable Object> list(int index) {
    return (List<@Nullable Object>) value(index);
  }

  public MapValue map(int index) {
    return (MapValue) value(index);
  }

  /** Calls the lambda at a position. */
  public @Nullable Object invoke(int index, @Nullable Object... lambdaArguments) {
    return ((Lambda) value(index)).invoke(environment, lambdaArguments);
  }
}
