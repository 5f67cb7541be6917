package dev.fixpoint.optimizer.joingraph;

import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * One input of a {@link JoinGraph}.
 *
 * @param bit its bit in a set of inputs
 * @param join null for an input of inner joins. Otherwise the left, semi, anti or mark join that
 *     attaches it: such a <em>dependent</em> input is joined alone, to rows that have the columns
 *     which that join reads.
 */
public record JoinInput(long bit, LogicalPlan plan, @Nullable Join join) {
  public int index() {
    return Long.numberOfTrailingZeros(bit);
  }

  public JoinType type() {
    return join == null ? JoinType.INNER : join.type();
  }
}
