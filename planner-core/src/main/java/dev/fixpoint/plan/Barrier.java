package dev.fixpoint.plan;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/**
 * A security barrier: it hands on its child's rows in their order, and keeps what stands above it
 * from seeing the rows and values that the child drops. The analyzer puts one over each view and
 * each policy when there is an access hook.
 *
 * <p>A rule may move a condition below it only if that is leakproof, and must move nothing else
 * across it, in either direction. An engine must run it likewise.
 */
public final class Barrier extends UnaryPlan {
  public Barrier(LogicalPlan child) {
    super(Trait.BARRIER, child, Array.empty());
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Barrier(child);
  }

  @Override
  protected void write(NodeWriter out) {}
}
