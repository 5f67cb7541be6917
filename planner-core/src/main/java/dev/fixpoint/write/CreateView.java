package dev.fixpoint.write;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;

/**
 * Makes a view. What is stored is the view's text; the source is that text as it resolves now, with
 * one column for each of the view's.
 */
public final class CreateView extends Write {
  private final View view;
  private final CreateMode mode;

  public CreateView(View view, CreateMode mode, LogicalPlan source) {
    super(Array.of(source), Array.empty());
    this.view = view;
    this.mode = mode;
  }

  public View view() {
    return view;
  }

  public CreateMode mode() {
    return mode;
  }

  public LogicalPlan source() {
    return children().get(0);
  }

  @Override
  public Option<TableName> targetName() {
    return Option.some(view.name());
  }

  @Override
  public Array<Assignment> assignments() {
    Array<TableColumn> columns =
        view.columns()
            .map(declared -> declared.map(column -> TableColumn.of(column.name(), column.type())))
            .getOrElse(
                () ->
                    source().output().map(column -> TableColumn.of(column.name(), column.type())));
    return Assignment.byPosition(columns, source());
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new CreateView(view, mode, children.get(0));
  }

  @Override
  protected Object details() {
    return List.of(
        view.name(),
        view.sql(),
        view.defaultCatalog(),
        view.defaultSchema(),
        view.columns(),
        view.settings(),
        view.schemaMode(),
        view.properties(),
        mode);
  }

  @Override
  protected void write(NodeWriter out) {
    mode.write(out.text(shortName(view.name())));
    writeAssignments(assignments(), out);
  }
}
