package dev.fixpoint.function;

import static dev.fixpoint.function.Signature.takes;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.AggregateRoutine.Accumulator;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.function.ScalarFunction.Binder;
import dev.fixpoint.function.ScalarFunction.ReturnType;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * Declares a function of the rows of a group or a window frame. It is immutable: each method gives
 * a new declaration.
 *
 * <pre>AggregateFunction.named("product").reduction(DOUBLE, (Double a, Double b) -&gt; a * b)</pre>
 *
 * <p>Unless declared otherwise it is handed NULLs, depends on the order of the rows, and may throw.
 */
public final class AggregateFunction implements SqlFunction {
  private interface Body {
    Expression bind(CallSite call, AggregateFunction function);
  }

  /** The clauses that a call may have besides DISTINCT and FILTER. */
  private record Clauses(boolean nullTreatment, boolean withinGroup) {}

  private final RoutineId.Owner owner;
  private final Array<String> names;
  private final Array<Property> properties;
  private final Clauses clauses;
  private final Overloads<Body> overloads;

  private AggregateFunction(
      Array<String> names, Array<Property> properties, Clauses clauses, Overloads<Body> overloads) {
    this(RoutineId.Owner.USER, names, properties, clauses, overloads);
  }

  private AggregateFunction(
      RoutineId.Owner owner,
      Array<String> names,
      Array<Property> properties,
      Clauses clauses,
      Overloads<Body> overloads) {
    this.owner = owner;
    this.names = names;
    this.properties = properties;
    this.clauses = clauses;
    this.overloads = overloads;
  }

  /** Starts a declaration, which needs an overload or a reduction. */
  public static AggregateFunction named(String name, String... aliases) {
    Array<String> names =
        Array.of(aliases).prepend(name).map(each -> each.toLowerCase(Locale.ROOT));
    return new AggregateFunction(names, Array.empty(), new Clauses(false, false), Overloads.none());
  }

  /**
   * A call for a {@link Binder} to return. If it skips NULLs, its accumulators never get one.
   *
   * @param accumulators gives a new accumulator for each group
   */
  public static AggregateCall call(
      String name,
      Array<Expression> arguments,
      DataType type,
      Function<AggregateCall, Accumulator> accumulators,
      Array<Property> properties) {
    return call(RoutineId.user(name), arguments, type, accumulators, properties);
  }

  public static AggregateCall call(
      RoutineId id,
      Array<Expression> arguments,
      DataType type,
      Function<AggregateCall, Accumulator> accumulators,
      Array<Property> properties) {
    Function<AggregateCall, Accumulator> guarded =
        call -> new GuardedAccumulator(call.routine(), call.type(), accumulators.apply(call));
    return new AggregateCall(
        new AggregateRoutine(id, guarded, properties.toJavaArray(Property[]::new)),
        arguments,
        type);
  }

  /** What holds for all its overloads but those with a binder. The optimizer relies on it. */
  public AggregateFunction declaring(Property... more) {
    return new AggregateFunction(names, properties.appendAll(Array.of(more)), clauses, overloads);
  }

  /**
   * Allows IGNORE NULLS and RESPECT NULLS, which its binders find in {@link CallSite#modifiers}.
   */
  public AggregateFunction takingNullTreatment() {
    return new AggregateFunction(
        names, properties, new Clauses(true, clauses.withinGroup()), overloads);
  }

  /** Allows WITHIN GROUP. Unless a binder decides otherwise, the rows then come in that order. */
  public AggregateFunction takingWithinGroup() {
    return new AggregateFunction(
        names, properties, new Clauses(clauses.nullTreatment(), true), overloads);
  }

  /** Adds an overload that combines the values other than NULL, and is NULL if there are none. */
  public <T> AggregateFunction reduction(DataType type, BinaryOperator<T> combine) {
    return overload(takes(type), type, call -> AggregateRoutine.reducing(combine));
  }

  /** Adds an overload, with a function that gives a new accumulator for each group. */
  public AggregateFunction overload(
      Signature signature, DataType result, Function<AggregateCall, Accumulator> accumulators) {
    return overload(signature, call -> result, accumulators);
  }

  /** Adds an overload whose result's type depends on the call. */
  public AggregateFunction overload(
      Signature signature, ReturnType result, Function<AggregateCall, Accumulator> accumulators) {
    return with(
        signature,
        (site, function) ->
            call(
                    new RoutineId(function.owner, function.name(), Settings.DEFAULT),
                    site.arguments(),
                    result.infer(site).inQueries(),
                    accumulators,
                    function.properties)
                .withOrderBy(site.modifiers().withinGroup()));
  }

  /** Adds an overload whose binder alone decides what a call is; see {@link #call}. */
  public AggregateFunction overload(Signature signature, Binder binder) {
    return with(signature, (call, function) -> binder.bind(call));
  }

  @Override
  public AggregateFunction asBuiltin() {
    return new AggregateFunction(RoutineId.Owner.BUILTIN, names, properties, clauses, overloads);
  }

  @Override
  public String name() {
    return names.head();
  }

  @Override
  public Array<String> aliases() {
    return names.tail();
  }

  @Override
  public Array<String> signatures() {
    return overloads.describe(name());
  }

  /** The bare call: DISTINCT, FILTER and OVER are the caller's to add. */
  @Override
  public Expression bind(CallSite call) {
    if (!clauses.nullTreatment() && call.modifiers().ignoreNulls().isDefined()) {
      throw call.unsupportedClause("IGNORE NULLS or RESPECT NULLS");
    }
    if (!clauses.withinGroup() && !call.modifiers().withinGroup().isEmpty()) {
      throw call.unsupportedClause("WITHIN GROUP");
    }
    Overloads.Match<Body> match = overloads.select(call);
    return match.call().followingConstants(match.body().bind(match.call(), this), this);
  }

  private AggregateFunction with(Signature signature, Body body) {
    return new AggregateFunction(names, properties, clauses, overloads.with(signature, body));
  }
}
