package dev.fixpoint.expr;

import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** A call of a scalar, aggregate, window or table function. */
public abstract class RoutineCall extends Expression {
  /** Binds a function again, to other arguments. */
  @FunctionalInterface
  public interface Rebinder {
    Expression bind(Array<Expression> arguments);
  }

  private final @Nullable Rebinder rebinder;

  RoutineCall(TraitSet ownTraits, Array<Expression> children, @Nullable Rebinder rebinder) {
    super(ownTraits, children);
    this.rebinder = rebinder;
  }

  public abstract RoutineId id();

  public Array<Expression> arguments() {
    return children();
  }

  /**
   * This call on other arguments of the same types. It is what binding the function to them gives:
   * where a constant decides the result's type, as the scale of {@code round} does, the type
   * follows, and a constant that the function does not take is refused.
   */
  public Expression withArguments(Array<Expression> replacements) {
    return withChildren(replacements);
  }

  /**
   * For a binder that has looked at the value of a constant: a call that is bound again whenever a
   * constant among its arguments is replaced.
   */
  public abstract RoutineCall withRebinder(Rebinder binder);

  public final boolean hasRebinder() {
    return rebinder != null;
  }

  @Override
  public final boolean isBuiltin(String name) {
    return id().isBuiltin(name);
  }

  final @Nullable Rebinder rebinder() {
    return rebinder;
  }

  /** The call bound afresh; null if its routine and type serve the new arguments too. */
  final @Nullable Expression rebound(Array<Expression> replacements) {
    if (rebinder == null) {
      return null;
    }
    boolean keepsConstants =
        arguments().corresponds(replacements, (old, now) -> !old.isFoldable() || old.equals(now));
    return keepsConstants ? null : rebinder.bind(replacements);
  }

  /** The routine's name, and in a plan its variant too. */
  final String nameIn(NodeWriter out) {
    return out.isForNames() || !id().isVariant() ? id().name() : id().toString();
  }
}
