package dev.fixpoint.builtin.support;

import static dev.fixpoint.expr.NullBehavior.PROPAGATES;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction.Binder;
import dev.fixpoint.type.DataType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates one call whose second argument is a pattern. The pattern is compiled when a row first
 * needs it, and again only if it changes.
 */
public final class PatternEvaluator<T> implements Evaluator {
  /** Computes the call's value with the compiled pattern. */
  public interface Body<T> {
    @Nullable Object apply(T pattern, Arguments values);
  }

  private final Memo<String, T> patterns;
  private final Body<T> body;

  public PatternEvaluator(Function<String, T> compiler, Body<T> body) {
    this.patterns = new Memo<>(compiler);
    this.body = body;
  }

  /** Gives each call an evaluator of its own. */
  public static <T> Binder binder(
      NullBehavior nulls, DataType type, Function<String, T> compiler, Body<T> body) {
    return call -> bind(call, nulls, type, new PatternEvaluator<>(compiler, body));
  }

  /** For a {@code try_} form, which gives NULL instead of one class of errors. */
  public static <T> Binder lenientBinder(
      String errorClass, DataType type, Function<String, T> compiler, Body<T> body) {
    return call ->
        bind(
            call,
            PROPAGATES,
            type,
            Declarations.nullInsteadOf(new PatternEvaluator<>(compiler, body), errorClass));
  }

  private static Call bind(CallSite call, NullBehavior nulls, DataType type, Evaluator evaluator) {
    return new Call(Declarations.routine(call.name(), nulls, evaluator), call.arguments(), type);
  }

  @Override
  public @Nullable Object evaluate(Arguments values) {
    return body.apply(patterns.get(values.string(1)), values);
  }
}
