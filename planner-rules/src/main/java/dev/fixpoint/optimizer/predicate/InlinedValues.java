package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.function.BiPredicate;

/**
 * A search among the expressions that pushdown could inline into a condition on a plan's columns.
 *
 * @param within a trait without which a subtree is not searched
 * @param isSought asked of each such expression, with the input that it is computed from
 */
record InlinedValues(Trait within, BiPredicate<Expression, LogicalPlan> isSought) {
  boolean existFor(ColumnSet wanted, LogicalPlan plan) {
    if (!plan.contains(within) || !wanted.intersects(plan.outputSet())) {
      return false;
    }
    if (plan instanceof CombiningPlan) {
      Array<Integer> positions =
          Array.range(0, plan.output().size()).filter(i -> wanted.contains(plan.output().get(i)));
      return plan.children()
          .exists(input -> existFor(ColumnSet.of(positions.map(input.output()::get)), input));
    }
    ColumnSet below = wanted;
    if (plan instanceof UnaryPlan unary && !wanted.isSubsetOf(unary.child().outputSet())) {
      ColumnSet.Builder sources =
          ColumnSet.builder().addAll(wanted.intersect(unary.child().outputSet()));
      for (Expression entry : plan.expressions()) {
        if (entry instanceof Alias alias && wanted.contains(alias.column()) && isInlined(alias)) {
          if (isSought.test(alias.expression(), unary.child())) {
            return true;
          }
          alias.addReferencesTo(sources);
        }
      }
      below = sources.build();
    }
    boolean found = false;
    for (int i = 0; !found && i < plan.children().size(); i++) {
      found = existFor(below, plan.children().get(i));
    }
    return found;
  }

  private static boolean isInlined(Alias alias) {
    return !alias.contains(Trait.AGGREGATE_CALL) && !alias.contains(Trait.WINDOW_CALL);
  }
}
