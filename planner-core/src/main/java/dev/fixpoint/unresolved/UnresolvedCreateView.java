package dev.fixpoint.unresolved;

import dev.fixpoint.catalog.View;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.Map;

/** CREATE VIEW. Its child is the query. */
public final class UnresolvedCreateView extends UnresolvedUnaryPlan {
  /**
   * What the statement says of the view.
   *
   * @param columnNames empty if the query names the columns
   * @param sql the query as it was written
   */
  public record Definition(
      Array<String> columnNames,
      View.SchemaMode schemaMode,
      Map<String, String> properties,
      String sql) {}

  private final NewName name;
  private final Definition definition;

  public UnresolvedCreateView(NewName name, Definition definition, LogicalPlan query) {
    super(query, Array.empty(), name.span());
    this.name = name;
    this.definition = definition;
  }

  public NewName name() {
    return name;
  }

  public Definition definition() {
    return definition;
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedCreateView(name, definition, child);
  }

  @Override
  protected void write(NodeWriter out) {
    name.write(out);
    out.text(Names.parenthesized(definition.columnNames()));
  }
}
