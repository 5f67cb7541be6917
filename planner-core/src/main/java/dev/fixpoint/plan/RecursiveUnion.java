package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * A recursive CTE: the anchor's rows, then the step's for the rows of the round before, which it
 * reads through a {@link RecursiveRef}, until a round gives none.
 */
public final class RecursiveUnion extends CombiningPlan {
  public static final int DEFAULT_MAX_LEVELS = 100;

  private final int id;
  private final boolean all;
  private final int maxLevels;

  /**
   * @param all whether rows that were given before are given again
   * @param maxLevels the rounds after which it fails with RECURSION_LEVEL_LIMIT_EXCEEDED
   */
  public RecursiveUnion(
      int id,
      boolean all,
      int maxLevels,
      LogicalPlan anchor,
      LogicalPlan step,
      Array<Column> columns) {
    super(TraitSet.of(Trait.RECURSIVE_UNION, Trait.CAN_FAIL), Array.of(anchor, step), columns);
    this.id = id;
    this.all = all;
    this.maxLevels = maxLevels;
  }

  public int id() {
    return id;
  }

  public boolean isAll() {
    return all;
  }

  public int maxLevels() {
    return maxLevels;
  }

  public LogicalPlan anchor() {
    return children().get(0);
  }

  public LogicalPlan step() {
    return children().get(1);
  }

  @Override
  public RecursiveUnion with(Array<LogicalPlan> inputs, Array<Column> columns) {
    return new RecursiveUnion(id, all, maxLevels, inputs.get(0), inputs.get(1), columns);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text("#").number(id).text(all ? " ALL " : " ").list(output());
    out.text(maxLevels == DEFAULT_MAX_LEVELS ? "" : " MAX RECURSION LEVEL " + maxLevels);
  }

  @Override
  protected Object details() {
    return detailsOf(id, all, maxLevels);
  }
}
