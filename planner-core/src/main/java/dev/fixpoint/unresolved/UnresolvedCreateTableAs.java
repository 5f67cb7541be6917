package dev.fixpoint.unresolved;

import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** CREATE TABLE … AS. Its child is the query. */
public final class UnresolvedCreateTableAs extends UnresolvedUnaryPlan {
  private final NewName name;
  private final TableLayout layout;

  private final boolean isClone;

  /** The query of a clone reads one table, whose definition is copied too. */
  public UnresolvedCreateTableAs(
      NewName name, TableLayout layout, boolean isClone, LogicalPlan query) {
    super(query, Array.empty(), name.span());
    this.isClone = isClone;
    this.name = name;
    this.layout = layout;
  }

  public NewName name() {
    return name;
  }

  public boolean isClone() {
    return isClone;
  }

  public TableLayout layout() {
    return layout;
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedCreateTableAs(name, layout, isClone, child);
  }

  @Override
  protected void write(NodeWriter out) {
    name.write(out);
  }
}
