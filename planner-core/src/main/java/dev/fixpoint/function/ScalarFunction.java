package dev.fixpoint.function;

import static dev.fixpoint.function.Signature.takes;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypePattern;
import io.vavr.collection.Array;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Declares a function of one row's values. It is immutable: each method gives a new declaration.
 *
 * <pre>ScalarFunction.named("twice").strict().overload(BIGINT, BIGINT, (Long x) -&gt; 2 * x)</pre>
 *
 * <p>Unless declared otherwise it is deterministic, is handed NULL as {@code null}, and may throw.
 * What is declared holds for all its overloads, and the optimizer relies on it.
 */
public final class ScalarFunction implements SqlFunction {
  /** The body of an overload with one parameter. */
  @FunctionalInterface
  public interface Unary<A> {
    @Nullable Object apply(A first);
  }

  /** The body of an overload with two parameters. */
  @FunctionalInterface
  public interface Binary<A, B> {
    @Nullable Object apply(A first, B second);
  }

  /** The body of an overload with three parameters. */
  @FunctionalInterface
  public interface Ternary<A, B, C> {
    @Nullable Object apply(A first, B second, C third);
  }

  /** Infers the result's type from a call whose arguments are cast; it may also refuse the call. */
  @FunctionalInterface
  public interface ReturnType {
    ReturnType OF_FIRST_ARGUMENT = call -> call.type(0);

    DataType infer(CallSite call);
  }

  /** Makes any resolved expression of a call whose arguments are cast. */
  @FunctionalInterface
  public interface Binder {
    Expression bind(CallSite call);
  }

  private interface Body {
    Expression bind(CallSite call, ScalarFunction function);
  }

  private record Behavior(
      NullBehavior nulls,
      Volatility volatility,
      boolean canFail,
      Function<CallSite, Settings> variant) {}

  private final RoutineId id;
  private final Array<String> aliases;
  private final Behavior behavior;
  private final Overloads<Body> overloads;
  private final Array<Consumer<CallSite>> checks;

  private ScalarFunction(
      RoutineId id,
      Array<String> aliases,
      Behavior behavior,
      Overloads<Body> overloads,
      Array<Consumer<CallSite>> checks) {
    this.id = id;
    this.aliases = aliases;
    this.behavior = behavior;
    this.overloads = overloads;
    this.checks = checks;
  }

  /** Starts a declaration, which needs an overload. The letter case of the names does not count. */
  public static ScalarFunction named(String name, String... aliases) {
    return new ScalarFunction(
        RoutineId.user(name.toLowerCase(Locale.ROOT)),
        Array.of(aliases).map(alias -> alias.toLowerCase(Locale.ROOT)),
        new Behavior(
            NullBehavior.UNKNOWN, Volatility.DETERMINISTIC, true, call -> Settings.DEFAULT),
        Overloads.none(),
        Array.empty());
  }

  /** It is NULL exactly if an argument is. Its body never gets a NULL. */
  public ScalarFunction strict() {
    return nulls(NullBehavior.IFF_NULL_ARGUMENT);
  }

  /** It is NULL if an argument is, and perhaps at other times. Its body never gets a NULL. */
  public ScalarFunction propagatesNull() {
    return nulls(NullBehavior.PROPAGATES);
  }

  /** It is never NULL. Its body is handed NULL as {@code null}. */
  public ScalarFunction neverNull() {
    return nulls(NullBehavior.NEVER_NULL);
  }

  public ScalarFunction nulls(NullBehavior nulls) {
    return with(new Behavior(nulls, behavior.volatility(), behavior.canFail(), behavior.variant()));
  }

  /** It has a value for all arguments: it never throws. */
  public ScalarFunction total() {
    return with(new Behavior(behavior.nulls(), behavior.volatility(), false, behavior.variant()));
  }

  /** Each call may give another value. */
  public ScalarFunction nondeterministic() {
    return with(
        new Behavior(
            behavior.nulls(), Volatility.NONDETERMINISTIC, behavior.canFail(), behavior.variant()));
  }

  /** It has one value throughout a query, which is not known while planning. */
  public ScalarFunction constantWithinQuery() {
    return with(
        new Behavior(
            behavior.nulls(),
            Volatility.CONSTANT_WITHIN_QUERY,
            behavior.canFail(),
            behavior.variant()));
  }

  /**
   * Its value depends on settings, which its body finds in {@link Arguments#settings}.
   *
   * @param variant gives those that a call depends on; see {@link Settings#variant}
   */
  public ScalarFunction dependingOn(Function<CallSite, Settings> variant) {
    return with(new Behavior(behavior.nulls(), behavior.volatility(), behavior.canFail(), variant));
  }

  /** Adds a check of each call, run once its arguments are cast; see {@link CallSite#mismatch}. */
  public ScalarFunction check(Consumer<CallSite> check) {
    return new ScalarFunction(
        RoutineId.user(name()), aliases, behavior, overloads, checks.append(check));
  }

  /**
   * Adds an overload with one parameter. The body takes and gives values of the classes that {@link
   * dev.fixpoint.type.TypeKind} lists. A call gets the overload that needs the fewest casts, and of
   * equals the first.
   */
  public <A> ScalarFunction overload(TypePattern first, DataType result, Unary<A> body) {
    return overload(takes(first), result, values -> body.apply(get(values, 0)));
  }

  /** Adds an overload with two parameters. */
  public <A, B> ScalarFunction overload(
      TypePattern first, TypePattern second, DataType result, Binary<A, B> body) {
    return overload(
        takes(first, second), result, values -> body.apply(get(values, 0), get(values, 1)));
  }

  /** Adds an overload with three parameters. */
  public <A, B, C> ScalarFunction overload(
      TypePattern first,
      TypePattern second,
      TypePattern third,
      DataType result,
      Ternary<A, B, C> body) {
    return overload(
        takes(first, second, third),
        result,
        values -> body.apply(get(values, 0), get(values, 1), get(values, 2)));
  }

  /** Adds an overload that may have optional, variadic, named or lambda parameters. */
  public ScalarFunction overload(Signature signature, DataType result, Evaluator body) {
    return overload(signature, call -> result, body);
  }

  /** Adds an overload whose result's type depends on the call. */
  public ScalarFunction overload(Signature signature, ReturnType result, Evaluator body) {
    return with(
        signature,
        (call, function) ->
            new Call(
                function.routine(body, call), call.arguments(), result.infer(call).inQueries()));
  }

  /** Adds an overload whose binder alone decides what a call is and how it behaves. */
  public ScalarFunction overload(Signature signature, Binder binder) {
    return with(signature, (call, function) -> binder.bind(call));
  }

  @Override
  public ScalarFunction asBuiltin() {
    return new ScalarFunction(RoutineId.builtin(name()), aliases, behavior, overloads, checks);
  }

  @Override
  public String name() {
    return id.name();
  }

  @Override
  public Array<String> aliases() {
    return aliases;
  }

  @Override
  public Array<String> signatures() {
    return overloads.describe(name());
  }

  @Override
  public Expression bind(CallSite call) {
    call.requireNoModifiers();
    Overloads.Match<Body> match = overloads.select(call);
    for (int i = 0; i < checks.size(); i++) {
      checks.get(i).accept(match.call());
    }
    return match.call().followingConstants(match.body().bind(match.call(), this), this);
  }

  private Routine routine(Evaluator body, CallSite call) {
    return Evaluator.routine(id.under(behavior.variant().apply(call)), behavior.nulls(), body)
        .withVolatility(behavior.volatility())
        .withCanFail(behavior.canFail());
  }

  private ScalarFunction with(Behavior changed) {
    return new ScalarFunction(RoutineId.user(name()), aliases, changed, overloads, checks);
  }

  private ScalarFunction with(Signature signature, Body body) {
    return new ScalarFunction(
        RoutineId.user(name()), aliases, behavior, overloads.with(signature, body), checks);
  }

  /** The declaration vouches for the class, and for the body being ready for any NULL it gets. */
  @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
  private static <T> T get(Arguments values, int index) {
    return (T) values.valueOrNull(index);
  }
}
