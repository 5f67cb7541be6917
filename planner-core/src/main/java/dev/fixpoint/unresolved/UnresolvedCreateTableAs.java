package dev.fixpoint.unresolved;

import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** CREATE TABLE … AS. Its child is the query. */
public final class UnresolvedCreateTableAs extends UnresolvedUnaryPlan {
  private final NewName name;
  private final TableLayout layout;

  public UnresolvedCreateTableAs(NewName name, TableLayout layout, LogicalPlan query) {
    super(query, Array.empty(), name.span());
    this.name = name;
    this.layout = layout;
  }

  public NewName name() {
    return name;
  }

  public TableLayout layout() {
    return layout;
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedCreateTableAs(name, layout, child);
  }

  @Override
  protected void write(NodeWriter out) {
    name.write(out);
  }
}
