package dev.fixpoint.plan;

import dev.fixpoint.catalog.ScanSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/** Reads a table. Its output is all of the table's columns, in their order. */
public final class Relation extends LogicalPlan {
  private final Table table;
  private final Array<Column> columns;

  /**
   * Takes one column for each of the table's, in their order and with their names and types; see
   * {@link #of}. To read only some, put a {@link Project} above it.
   *
   * @throws IllegalArgumentException for any other columns
   */
  public Relation(Table table, Array<Column> columns) {
    super(
        TraitSet.of(Trait.RELATION)
            .withIf(table.handle().getOrNull() instanceof ScanSource, Trait.SCAN),
        Array.empty(),
        Array.empty());
    if (!standFor(table.columns(), columns)) {
      throw new IllegalArgumentException(
          "a Relation has all the columns of "
              + table
              + ", not "
              + columns.mkString("[", ", ", "]"));
    }
    this.table = table;
    this.columns = columns;
  }

  /** Reads a table into fresh columns. */
  public static Relation of(Table table, ColumnIds ids) {
    return new Relation(
        table, table.columns().map(column -> ids.fresh(column.name(), column.type().inQueries())));
  }

  private static boolean standFor(Array<TableColumn> sources, Array<Column> columns) {
    boolean match = sources.size() == columns.size();
    for (int i = 0; match && i < columns.size(); i++) {
      TableColumn source = sources.get(i);
      Column column = columns.get(i);
      match =
          source.name().equals(column.name()) && source.type().inQueries().equals(column.type());
    }
    return match;
  }

  /** The catalog's own description, with its handles and properties. */
  public Table table() {
    return table;
  }

  /** The table's column behind one of this node's. */
  public TableColumn sourceOf(Column column) {
    // The ids are nearly always consecutive, which spares a wide table a search for each column.
    int offset = column.id() - columns.head().id();
    boolean isThere = offset >= 0 && offset < columns.size() && columns.get(offset).equals(column);
    return table.columns().get(isThere ? offset : columns.indexOf(column));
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
    out.text(isDefault ? name.name() : name.toString()).text(" ");
    out.text(table.readOptions().isEmpty() ? "" : table.readOptions() + " ").list(columns);
  }

  @Override
  protected Object details() {
    return detailsOf(table.identity());
  }
}
