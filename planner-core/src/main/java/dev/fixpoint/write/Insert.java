package dev.fixpoint.write;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.List;

/**
 * Adds the rows of a query to a table, perhaps in place of some that it has.
 *
 * <p>The source gives the rows as they are stored: one column for each of {@link #assignments}, in
 * the table's order, with store casts, defaults, static partition values, generated columns and NOT
 * NULL checks computed. Only identity and hidden columns are left out, for the table to fill.
 */
public final class Insert extends TableWrite {
  /** What happens to the rows that the table has. */
  public enum Mode {
    /** INSERT INTO: all stay. */
    APPEND,
    /** INSERT OVERWRITE: those in the static partition go, or all if none is named. */
    OVERWRITE,
    /** INSERT OVERWRITE in dynamic mode: those go whose partition gets a new row. */
    OVERWRITE_PARTITIONS,
    /** INSERT OVERWRITE … IF NOT EXISTS: nothing is written if the static partition has a row. */
    IF_NOT_EXISTS,
    /** REPLACE WHERE: those go for which the condition is true. */
    REPLACE_WHERE,
    /** REPLACE USING and REPLACE ON: those go for which it is true with some row of the source. */
    REPLACE_MATCHING
  }

  private final Mode mode;
  private final Array<Assignment> staticPartition;
  private final Array<Integer> positions;

  /**
   * @param staticPartition the constants of the PARTITION clause
   * @param positions the target's column for each of the source's, ascending. The source has more
   *     columns only for a condition to read.
   * @param condition that of the two REPLACE modes; TRUE for the others
   */
  public Insert(
      WriteTarget target,
      Mode mode,
      Array<Assignment> staticPartition,
      Expression condition,
      Array<Integer> positions,
      LogicalPlan source) {
    super(target, Array.of(source), staticPartition.map(Assignment::value).prepend(condition));
    this.mode = mode;
    this.staticPartition = staticPartition;
    this.positions = positions;
  }

  /** INSERT INTO, from a source that has the target's columns. */
  public static Insert append(WriteTarget target, LogicalPlan source) {
    Array<Integer> all = Array.range(0, target.row().size());
    return new Insert(target, Mode.APPEND, Array.empty(), Literal.TRUE, all, source);
  }

  public Mode mode() {
    return mode;
  }

  public LogicalPlan source() {
    return children().get(0);
  }

  /** The columns that PARTITION gives a constant. The source has these values too. */
  public Array<Assignment> staticPartition() {
    return staticPartition;
  }

  /** Reads the target's row, and under {@link Mode#REPLACE_MATCHING} also the source's. */
  public Expression condition() {
    return expressions().get(0);
  }

  /** Each value is a column of the source. */
  @Override
  public Array<Assignment> assignments() {
    Array<TableColumn> columns = target().columns();
    return positions.zipWith(
        source().output(),
        (position, value) -> new Assignment(position, columns.get(position), value));
  }

  @Override
  TableWrite copy(WriteTarget target, Array<LogicalPlan> children, Array<Expression> operands) {
    Array<Assignment> partition = Assignment.withValues(staticPartition, operands.tail());
    return new Insert(target, mode, partition, operands.head(), positions, children.get(0));
  }

  @Override
  Object shape() {
    return List.of(mode, staticPartition.map(Assignment::position), positions);
  }

  @Override
  void writeAction(NodeWriter out) {
    out.text(" ").text(mode.name().replace('_', ' '));
    if (mode == Mode.REPLACE_WHERE || mode == Mode.REPLACE_MATCHING) {
      out.text(" ").expression(condition());
    }
    if (!staticPartition.isEmpty()) {
      writeAssignments(staticPartition, out.text(" PARTITION "));
    }
    writeAssignments(assignments(), out.text(" "));
  }
}
