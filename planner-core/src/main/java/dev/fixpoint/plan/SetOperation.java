package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/** INTERSECT or EXCEPT, where NULL equals NULL. Without ALL, the result has no duplicates. */
public final class SetOperation extends CombiningPlan {
  /** Which left rows are kept: those that the right side has, or those that it lacks. */
  public enum Type {
    INTERSECT,
    EXCEPT
  }

  private final Type type;
  private final boolean all;

  /** The columns are fresh ones, of the types that both sides' have. */
  public SetOperation(
      Type type, boolean all, LogicalPlan left, LogicalPlan right, Array<Column> columns) {
    super(TraitSet.of(Trait.SET_OPERATION), Array.of(left, right), columns);
    this.type = type;
    this.all = all;
  }

  public Type type() {
    return type;
  }

  public boolean isAll() {
    return all;
  }

  public LogicalPlan left() {
    return children().get(0);
  }

  public LogicalPlan right() {
    return children().get(1);
  }

  @Override
  public String kind() {
    return type == Type.INTERSECT ? "Intersect" : "Except";
  }

  @Override
  public SetOperation with(Array<LogicalPlan> inputs, Array<Column> columns) {
    return new SetOperation(type, all, inputs.get(0), inputs.get(1), columns);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(all ? "ALL " : "").list(output());
  }

  @Override
  protected Object details() {
    return detailsOf(type.ordinal(), all);
  }
}
