package dev.fixpoint.optimizer.sharing;

import dev.fixpoint.cost.CostModel;
import dev.fixpoint.cost.Estimate;
import dev.fixpoint.cost.Estimates;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Computes an aggregate or window once where the plan has several that are alike, if storing its
 * rows costs less than computing them again.
 *
 * <pre>Join(Aggregate(x), Aggregate(x))  →  With(c, Aggregate(x), Join(use of c, use of c))</pre>
 *
 * CTEs have been inlined by now, and each copy has been filtered and pruned for its own use. So
 * this also decides, knowing what those gained, which CTEs are shared after all. {@link Fusion}
 * says why it is sound. Bare joins are not shared, which would fix their order.
 */
public final class ShareSubplans extends PlanPass {
  /** Sharing stops a pipeline, so it must save a clear part of the cost. */
  private static final double MAX_COST = 0.85;

  /** How deep shared subplans may lie inside each other. */
  private static final int MAX_ROUNDS = 3;

  public ShareSubplans() {}

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.AGGREGATE);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    LogicalPlan current = plan;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      LogicalPlan shared =
          SubplanSharing.share(
              current,
              context,
              node -> node instanceof Aggregate || node instanceof Window,
              each -> pays(each, context.estimates()));
      if (shared == current) {
        break;
      }
      current = shared;
    }
    return current;
  }

  private static boolean pays(SharedSubplan shared, Estimates estimates) {
    CostModel model = estimates.settings().model();
    Estimate fused = estimates.of(shared.fused());
    double together =
        estimates.cost(shared.fused())
            + model.materialize(fused.rows())
            + shared.uses().size() * model.scan(fused.rows());
    return fused.isFromStatistics()
        && together
            < MAX_COST
                * shared.uses().map(use -> estimates.cost(use.original())).sum().doubleValue();
  }
}
