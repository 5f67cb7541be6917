package dev.fixpoint.write;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * {@code FROM t INSERT … INSERT …}: several writes as one statement, each with its own copy of the
 * FROM clause. All read the tables as they were before it.
 */
public final class MultiInsert extends LogicalPlan {
  /** Each write is an {@link Insert} or an {@link InsertIntoDirectory}. */
  public MultiInsert(Array<Write> writes) {
    super(TraitSet.of(Trait.WRITE), Array.narrow(writes), Array.empty());
  }

  public Array<Write> writes() {
    return children().map(Write.class::cast);
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new MultiInsert(children.map(Write.class::cast));
  }

  @Override
  protected Array<Column> computeOutput() {
    return Array.empty();
  }

  @Override
  protected Object details() {
    return kind();
  }

  @Override
  protected void write(NodeWriter out) {}
}
