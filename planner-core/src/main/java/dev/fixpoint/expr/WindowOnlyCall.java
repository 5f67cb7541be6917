package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;

/** A function that needs an OVER clause, like {@code rank}. It stands only in a WindowCall. */
public final class WindowOnlyCall extends Expression {
  private final WindowRoutine routine;
  private final DataType type;

  public WindowOnlyCall(WindowRoutine routine, Array<Expression> arguments, DataType type) {
    super(Trait.WINDOW_CALL.mask(), arguments);
    this.routine = routine;
    this.type = type;
  }

  public WindowRoutine routine() {
    return routine;
  }

  public Array<Expression> arguments() {
    return children();
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new WindowOnlyCall(routine, children, type);
  }

  @Override
  protected Object details() {
    return new Details(routine.name(), type);
  }

  @Override
  protected void write(NodeWriter out) {
    out.call(routine.name(), children());
  }
}
