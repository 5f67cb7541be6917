package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** A FROM item under a name, and perhaps with new names for its columns. */
public final class UnresolvedSubqueryAlias extends UnresolvedUnaryPlan {
  /** The name of a subquery in FROM that was given none. */
  public static final String UNNAMED = "__auto_generated_subquery_name";

  private final String name;
  private final Array<String> columnNames;

  public UnresolvedSubqueryAlias(
      String name, Array<String> columnNames, LogicalPlan child, Span span) {
    super(child, Array.empty(), span);
    this.name = name;
    this.columnNames = columnNames;
  }

  public String name() {
    return name;
  }

  /** Empty if the columns keep their names. */
  public Array<String> columnNames() {
    return columnNames;
  }

  @Override
  public String kind() {
    return "SubqueryAlias";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedSubqueryAlias(name, columnNames, child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(Names.quoted(name)).text(Names.parenthesized(columnNames));
  }
}
