package dev.fixpoint.plan;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** Skips {@code offset} rows, then gives at most {@code count}. */
public final class Limit extends UnaryPlan {
  /** The count of a bare OFFSET. */
  public static final long ALL = Long.MAX_VALUE;

  private final long count;
  private final long offset;

  /** Neither number is negative; the count may be {@link #ALL}. */
  public Limit(long count, long offset, LogicalPlan child) {
    super(Trait.LIMIT, child, Array.empty());
    this.count = count;
    this.offset = offset;
  }

  public long count() {
    return count;
  }

  public long offset() {
    return offset;
  }

  /** How many of the child's rows it reads at most; {@link #ALL} if there is no bound. */
  public long end() {
    return count > ALL - offset ? ALL : count + offset;
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Limit(count, offset, child);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(count == ALL ? "ALL" : Long.toString(count))
        .text(offset == 0 ? "" : " OFFSET " + offset);
  }

  @Override
  protected Object details() {
    return detailsOf(count, offset);
  }
}
