package dev.fixpoint.plan;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;

/**
 * Orders rows. The order lasts through Project, Filter, Limit, Generate, SubqueryAlias and With.
 */
public final class Sort extends UnaryPlan {
  private final boolean global;

  public Sort(Array<SortOrder> keys, LogicalPlan child) {
    this(keys, true, child);
  }

  private Sort(Array<SortOrder> keys, boolean global, LogicalPlan child) {
    super(Trait.SORT, child, keys);
    this.global = global;
  }

  /** SORT BY, which orders each partition on its own. A global sort is one way to run it. */
  public static Sort withinPartitions(Array<SortOrder> keys, LogicalPlan child) {
    return new Sort(keys, false, child);
  }

  public Array<SortOrder> keys() {
    return Trees.narrow(expressions());
  }

  /** False for {@link #withinPartitions}. */
  public boolean isGlobal() {
    return global;
  }

  public Sort withKeys(Array<SortOrder> others) {
    return new Sort(others, global, child());
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Sort(Trees.narrow(expressions), global, child);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(global ? "" : "LOCAL ").list(expressions());
  }

  @Override
  protected Object details() {
    return detailsOf(global);
  }
}
