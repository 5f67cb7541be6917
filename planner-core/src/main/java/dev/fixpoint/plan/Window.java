package dev.fixpoint.plan;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import org.jspecify.annotations.Nullable;

/**
 * Adds columns to its child's, each an alias of one {@link WindowCall}. There is at least one, and
 * all partition and order the rows alike. Their arguments are evaluated once for each input row
 * that passes the FILTER, whether or not a frame reaches it. It promises no order of the rows.
 */
public final class Window extends UnaryPlan {
  /** The functions that number a partition's rows by those before them alone. */
  public enum Ranking {
    ROW_NUMBER,
    RANK,
    DENSE_RANK
  }

  /**
   * Says that a filter above drops the rows that rank beyond a count in their partition. An engine
   * may leave those rows out, and so keep only the first few of each partition while it sorts.
   */
  public record GroupLimit(Ranking ranking, long count) {}

  private final @Nullable GroupLimit groupLimit;

  public Window(Array<Alias> functions, LogicalPlan child) {
    this(functions, null, child);
  }

  private Window(Array<Alias> functions, @Nullable GroupLimit groupLimit, LogicalPlan child) {
    super(Trait.WINDOW, child, functions);
    this.groupLimit = groupLimit;
  }

  public Window withGroupLimit(GroupLimit limit) {
    return limit.equals(groupLimit) ? this : new Window(functions(), limit, child());
  }

  public Option<GroupLimit> groupLimit() {
    return Option.of(groupLimit);
  }

  @Override
  protected void write(NodeWriter out) {
    out.list(expressions())
        .text(
            groupLimit == null
                ? ""
                : " GROUP LIMIT " + groupLimit.count() + " BY " + groupLimit.ranking());
  }

  public Array<Alias> functions() {
    return Trees.narrow(expressions());
  }

  public WindowCall call(int position) {
    return (WindowCall) functions().get(position).expression();
  }

  public Array<Expression> partitionBy() {
    return call(0).partitionBy();
  }

  public Array<SortOrder> orderBy() {
    return call(0).orderBy();
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Window(Trees.narrow(expressions), groupLimit, child);
  }

  @Override
  protected Array<Column> computeOutput() {
    return child().output().appendAll(columnsOf(functions()));
  }

  @Override
  ColumnSet computeOutputSet() {
    return child().outputSet().union(ColumnSet.of(functions()));
  }

  @Override
  protected Object details() {
    return groupLimit == null
        ? detailsOf()
        : detailsOf(groupLimit.ranking().ordinal(), groupLimit.count());
  }
}
