package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.limit.Deadline;
import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleListener;
import io.vavr.collection.Array;

/** What must hold of the optimizer's work on any query. */
final class FinishedPlans {
  /** These run after the others have reached their fixpoint, and may leave them new work. */
  private static final Array<String> LAST_STEPS =
      Array.of(
          "ShareSubplans",
          "PushSemiJoinIntoAggregate",
          "PushAggregateThroughUnion",
          "CostBasedJoinReorder",
          "AggregateBeforeFilters",
          "PruneJsonSchema",
          "PruneExplodedFields",
          "NestedColumnAliasing",
          "NegotiateScans");

  private FinishedPlans() {}

  /** Optimizes a plan, checks each step and the result, and returns that. */
  static LogicalPlan optimizeAndCheck(LogicalPlan analyzed, boolean strict) {
    Optimizer optimizer = Optimizer.standard().withStrict(strict);
    LogicalPlan plan =
        optimizer.optimize(analyzed, RuleListener.checkingInvariants(), Deadline.NONE);

    plan.forEachWithSubqueries(
        node -> {
          assertThat(node.outerReferences().ids()).as("correlated columns in%n%s", plan).isEmpty();
          assertThat(node).as("a node of%n%s", plan).isNotInstanceOf(LateralJoin.class);
        });
    Optimizer resting = LAST_STEPS.foldLeft(optimizer, Optimizer::without);
    LogicalPlan fixpoint = resting.optimize(analyzed);
    assertThat(resting.optimize(fixpoint)).as("the plan, optimized again").isEqualTo(fixpoint);
    assertThat(StuckConjuncts.in(plan))
        .filteredOn(conjunct -> !(strict && conjunct.canFail()))
        .as("conjuncts that could pass a join in%n%s", plan)
        .isEmpty();
    return plan;
  }
}
