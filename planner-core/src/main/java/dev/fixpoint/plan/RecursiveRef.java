package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/** The rows of the previous round of the enclosing {@link RecursiveUnion}, column for column. */
public final class RecursiveRef extends LogicalPlan {
  private final int unionId;
  private final Array<Column> columns;

  public RecursiveRef(int unionId, Array<Column> columns) {
    super(TraitSet.of(Trait.RECURSIVE_REF), Array.empty(), Array.empty());
    this.unionId = unionId;
    this.columns = columns;
  }

  public int unionId() {
    return unionId;
  }

  @Override
  public Array<Column> declaredColumns() {
    return columns;
  }

  @Override
  public LogicalPlan withDeclaredColumns(Array<Column> replacements) {
    return new RecursiveRef(unionId, replacements);
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return this;
  }

  @Override
  protected Array<Column> computeOutput() {
    return columns;
  }

  @Override
  protected void write(NodeWriter out) {
    out.text("#").number(unionId).text(" ").list(columns);
  }

  @Override
  protected Object details() {
    return detailsOf(unionId);
  }
}
