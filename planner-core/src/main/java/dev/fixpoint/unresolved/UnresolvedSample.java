package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** TABLESAMPLE by a share of the rows. One by a number of rows is a limit. */
public final class UnresolvedSample extends UnresolvedUnaryPlan {
  private final double fraction;
  private final Option<Long> seed;

  public UnresolvedSample(double fraction, Option<Long> seed, LogicalPlan child, Span span) {
    super(child, Array.empty(), span);
    this.fraction = fraction;
    this.seed = seed;
  }

  /** Each row's chance to stay, from 0 to 1. */
  public double fraction() {
    return fraction;
  }

  public Option<Long> seed() {
    return seed;
  }

  @Override
  public String kind() {
    return "Sample";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedSample(fraction, seed, child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(Double.toString(fraction));
    seed.forEach(value -> out.text(" REPEATABLE ").number(value));
  }
}
