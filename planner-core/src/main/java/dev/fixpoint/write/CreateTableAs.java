package dev.fixpoint.write;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;

/** Makes a table that holds the rows of a query. The source has the table's columns, in order. */
public final class CreateTableAs extends Write {
  private final Table table;
  private final CreateMode mode;

  public CreateTableAs(Table table, CreateMode mode, LogicalPlan source) {
    super(Array.of(source), Array.empty());
    this.table = table;
    this.mode = mode;
  }

  /** The new table, still without rows. */
  public Table table() {
    return table;
  }

  public CreateMode mode() {
    return mode;
  }

  public LogicalPlan source() {
    return children().get(0);
  }

  @Override
  public Option<TableName> targetName() {
    return Option.some(table.name());
  }

  @Override
  public Array<Assignment> assignments() {
    return Assignment.byPosition(table.columns(), source());
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new CreateTableAs(table, mode, children.get(0));
  }

  @Override
  protected Object details() {
    return List.of(table.identity(), mode);
  }

  @Override
  protected void write(NodeWriter out) {
    mode.write(out.text(shortName(table.name())));
    writeAssignments(assignments(), out);
  }
}
