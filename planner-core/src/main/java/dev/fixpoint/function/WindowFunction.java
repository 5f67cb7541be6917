package dev.fixpoint.function;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.ScalarFunction.Binder;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Locale;

/**
 * Declares a function that needs an OVER clause, like {@code rank}. It is immutable: each method
 * gives a new declaration. Its binders give a {@link dev.fixpoint.expr.WindowOnlyCall}.
 */
public final class WindowFunction implements SqlFunction {
  private final String name;
  private final boolean takesNullTreatment;
  private final Overloads<Binder> overloads;

  private WindowFunction(String name, boolean takesNullTreatment, Overloads<Binder> overloads) {
    this.name = name;
    this.takesNullTreatment = takesNullTreatment;
    this.overloads = overloads;
  }

  public static WindowFunction named(String name) {
    return new WindowFunction(name.toLowerCase(Locale.ROOT), false, Overloads.none());
  }

  /**
   * Allows IGNORE NULLS and RESPECT NULLS, which its binders find in {@link CallSite#modifiers}.
   */
  public WindowFunction takingNullTreatment() {
    return new WindowFunction(name, true, overloads);
  }

  /** Adds an overload, whose binder gives a call of a {@link dev.fixpoint.expr.WindowRoutine}. */
  public WindowFunction overload(Signature signature, Binder binder) {
    return new WindowFunction(name, takesNullTreatment, overloads.with(signature, binder));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Array<String> signatures() {
    return overloads.describe(name);
  }

  @Override
  public Expression bind(CallSite call) {
    CallSite.Modifiers given = call.modifiers();
    CallSite.Modifiers unexpected =
        takesNullTreatment
            ? new CallSite.Modifiers(given.isDistinct(), Option.none(), given.withinGroup())
            : given;
    call.withModifiers(unexpected).requireNoModifiers();
    Overloads.Match<Binder> match = overloads.select(call);
    return match.call().followingConstants(match.body().bind(match.call()), this);
  }
}
