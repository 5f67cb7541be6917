package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;

/**
 * An {@link AggregateCall} or {@link WindowOnlyCall} over a window. The function is not a child:
 * its arguments are, so that nothing mistakes a windowed aggregate for one of the group.
 */
public final class WindowCall extends Expression {
  private final Expression function;
  private final Array<Expression> partitionBy;
  private final Array<SortOrder> orderBy;
  private final WindowFrame frame;

  public WindowCall(
      Expression function,
      Array<Expression> partitionBy,
      Array<SortOrder> orderBy,
      WindowFrame frame) {
    super(
        TraitSet.of(Trait.WINDOW_CALL)
            .withIf(function.canFail() || frame.canOverflow(), Trait.CAN_FAIL),
        function.children().appendAll(partitionBy).appendAll(orderBy));
    this.function = function;
    this.partitionBy = partitionBy;
    this.orderBy = orderBy;
    this.frame = frame;
  }

  public Expression function() {
    return function;
  }

  public Array<Expression> partitionBy() {
    return partitionBy;
  }

  public Array<SortOrder> orderBy() {
    return orderBy;
  }

  public WindowFrame frame() {
    return frame;
  }

  /** Whether both partition and order the rows alike, and so can share a Window node. */
  public boolean sharesWindowWith(WindowCall other) {
    return partitionBy.equals(other.partitionBy) && orderBy.equals(other.orderBy);
  }

  @Override
  public DataType type() {
    return function.type();
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    int partitionStart = function.children().size();
    int orderStart = partitionStart + partitionBy.size();
    return new WindowCall(
        function.withChildren(children.take(partitionStart)),
        children.slice(partitionStart, orderStart),
        Trees.narrow(children.drop(orderStart)),
        frame);
  }

  @Override
  protected Object details() {
    return new Details(function, new Details(partitionBy.size(), frame));
  }

  /** The frame of a window that names none. */
  public static WindowFrame defaultFrame(Expression function, Array<SortOrder> orderBy) {
    boolean usesFrame = !(function instanceof WindowOnlyCall call) || call.routine().usesFrame();
    return usesFrame && !orderBy.isEmpty()
        ? WindowFrame.THROUGH_PEERS
        : WindowFrame.WHOLE_PARTITION;
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(function).text(" OVER (");
    String gap = "";
    if (!partitionBy.isEmpty()) {
      out.text("PARTITION BY ").join(partitionBy, ", ");
      gap = " ";
    }
    if (!orderBy.isEmpty()) {
      out.text(gap + "ORDER BY ").join(orderBy, ", ");
      gap = " ";
    }
    out.text(frame.equals(defaultFrame(function, orderBy)) ? ")" : gap + frame + ")");
  }
}
