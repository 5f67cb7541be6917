package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** A function that needs an OVER clause, like {@code rank}. It stands only in a WindowCall. */
public final class WindowOnlyCall extends RoutineCall {
  private final WindowRoutine routine;
  private final DataType type;

  public WindowOnlyCall(WindowRoutine routine, Array<Expression> arguments, DataType type) {
    this(routine, arguments, type, null);
  }

  private WindowOnlyCall(
      WindowRoutine routine,
      Array<Expression> arguments,
      DataType type,
      @Nullable Rebinder rebinder) {
    super(TraitSet.of(Trait.WINDOW_CALL), arguments, rebinder);
    this.routine = routine;
    this.type = type;
  }

  public WindowRoutine routine() {
    return routine;
  }

  @Override
  public RoutineId id() {
    return routine.id();
  }

  @Override
  public WindowOnlyCall withRebinder(Rebinder binder) {
    return new WindowOnlyCall(routine, children(), type, binder);
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    Expression rebound = rebound(children);
    return rebound != null ? rebound : new WindowOnlyCall(routine, children, type, rebinder());
  }

  @Override
  protected Object details() {
    return new Details(id(), type);
  }

  @Override
  protected void write(NodeWriter out) {
    out.call(nameIn(out), children());
  }
}
