package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Union;
import io.vavr.collection.Array;

/** Tells the rules that add conditions which ones are worth adding: those that can move on. */
final class Destinations {
  private Destinations() {}

  /** Sets of a node's columns such that a filter on any one of the sets can pass the node. */
  static Array<ColumnSet> ofFilterOver(LogicalPlan node) {
    if (node instanceof Join join) {
      return Conjuncts.isNondeterministic(join)
          ? Array.empty()
          : Side.BOTH
              .filter(side -> side.takesFilter(join.type()))
              .map(side -> side.of(join).outputSet());
    }
    if (node instanceof Union) {
      return Array.of(node.outputSet());
    }
    Passage passage = node.children().isEmpty() ? null : Passage.through(node);
    return passage == null ? Array.empty() : Array.of(passage.openColumns());
  }
}
