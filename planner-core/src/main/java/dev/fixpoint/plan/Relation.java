package dev.fixpoint.plan;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** Reads a table. Its output is all of the table's columns, in their order. */
public final class Relation extends LogicalPlan {
  private final Table table;
  private final Array<Column> columns;

  /** Takes one column for each of the table's, in their order; see {@link #of}. */
  public Relation(Table table, Array<Column> columns) {
    super(Trait.RELATION.mask(), Array.empty(), Array.empty());
    this.table = table;
    this.columns = columns;
  }

  /** Reads a table into fresh columns. */
  public static Relation of(Table table, ColumnIds ids) {
    return new Relation(
        table, table.columns().map(column -> ids.fresh(column.name(), column.type().inQueries())));
  }

  /** The catalog's own description, with its handles and properties. */
  public Table table() {
    return table;
  }

  /** The table's column behind one of this node's. */
  public TableColumn sourceOf(Column column) {
    return table.columns().get(columns.indexOf(column));
  }

  @Override
  public Array<Column> declaredColumns() {
    return columns;
  }

  @Override
  public LogicalPlan withDeclaredColumns(Array<Column> replacements) {
    return new Relation(table, replacements);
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
    TableName name = table.name();
    boolean isDefault =
        name.catalog().equals(TableName.DEFAULT_CATALOG)
            && name.schema().equals(TableName.DEFAULT_SCHEMA);
    out.text(isDefault ? name.name() : name.toString()).text(" ").list(columns);
  }
}
