package dev.fixpoint.write;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * A write that changes the rows of an existing table. The target is not a child, so no rule prunes
 * or replaces it: this node defines the columns of {@link WriteTarget#row} itself.
 */
public abstract sealed class TableWrite extends Write permits Insert, Update, Delete, Merge {
  private final WriteTarget target;

  TableWrite(WriteTarget target, Array<LogicalPlan> children, Array<Expression> operands) {
    super(children, operands.appendAll(target.checks().map(RowCheck::condition)));
    this.target = target;
  }

  public final WriteTarget target() {
    return target;
  }

  public final Table table() {
    return target.table();
  }

  @Override
  public final Option<TableName> targetName() {
    return Option.some(table().name());
  }

  @Override
  public final Array<Column> declaredColumns() {
    return target.row();
  }

  @Override
  public final LogicalPlan withDeclaredColumns(Array<Column> columns) {
    return copy(target.withRow(columns), children(), operandsIn(expressions()));
  }

  abstract TableWrite copy(
      WriteTarget newTarget, Array<LogicalPlan> newChildren, Array<Expression> operands);

  /** What tells this node from another of its class with the same target and expressions. */
  abstract Object shape();

  abstract void writeAction(NodeWriter out);

  @Override
  protected final LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    Array<RowCheck> checks =
        target
            .checks()
            .zipWith(
                expressions.takeRight(target.checks().size()),
                (check, condition) -> new RowCheck(check.name(), condition));
    return copy(target.withChecks(checks), children, operandsIn(expressions));
  }

  private Array<Expression> operandsIn(Array<Expression> expressions) {
    return expressions.dropRight(target.checks().size());
  }

  @Override
  protected final Object details() {
    return detailsOf(
        table().withColumns(target.columns()).identity(),
        target.addedColumns().size(),
        target.checks().map(RowCheck::name),
        target.options(),
        shape());
  }

  @Override
  protected final void write(NodeWriter out) {
    out.text(shortName(table().name()));
    Array<Column> read = target.row().filter(references()::contains);
    if (!read.isEmpty()) {
      out.text(" ").list(read);
    }
    writeOptions(target.options(), out);
    if (!target.addedColumns().isEmpty()) {
      out.text(target.addedColumns().mkString(" ADD COLUMNS (", ", ", ")"));
    }
    writeAction(out);
    for (RowCheck check : target.checks()) {
      out.text(" CHECK ").expression(check.condition());
    }
  }
}
