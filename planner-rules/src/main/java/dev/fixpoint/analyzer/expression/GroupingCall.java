package dev.fixpoint.analyzer.expression;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;

/**
 * {@code grouping(key)} or {@code grouping_id(keys)}, until the grouping sets that it asks about
 * are built.
 */
public final class GroupingCall extends Expression {
  private final boolean wholeId;

  private GroupingCall(boolean wholeId, Array<Expression> keys) {
    super(TraitSet.of(Trait.AGGREGATE_CALL), keys);
    this.wholeId = wholeId;
  }

  static GroupingCall ofKey(Expression key) {
    return new GroupingCall(false, Array.of(key));
  }

  static GroupingCall id(Array<Expression> keys) {
    return new GroupingCall(true, keys);
  }

  public boolean isWholeId() {
    return wholeId;
  }

  @Override
  public DataType type() {
    return wholeId ? DataTypes.BIGINT : DataTypes.TINYINT;
  }

  @Override
  protected Expression copy(Array<Expression> keys) {
    return new GroupingCall(wholeId, keys);
  }

  @Override
  protected Object details() {
    return wholeId;
  }

  @Override
  protected void write(NodeWriter out) {
    out.call(wholeId ? "grouping_id" : "grouping", children());
  }
}
