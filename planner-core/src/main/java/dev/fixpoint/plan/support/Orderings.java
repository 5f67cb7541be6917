package dev.fixpoint.plan.support;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;

/** What operators do with the order of their input. */
public final class Orderings {
  private Orderings() {}

  /** Whether a node promises its rows in the order of its last child's. */
  public static boolean handsOnOrder(LogicalPlan node) {
    return node instanceof Project
        || node instanceof Filter
        || node instanceof Limit
        || node instanceof Generate
        || node instanceof SubqueryAlias
        || node instanceof Advice
        || node instanceof Barrier
        || node instanceof With;
  }

  /** Whether a node may give other rows, and not just reordered ones, for a reordered input. */
  public static boolean observesOrder(LogicalPlan node) {
    if (node instanceof Limit || node.expressionsContain(Trait.NONDETERMINISTIC)) {
      return true;
    }
    boolean aggregates =
        node instanceof Aggregate || node instanceof GroupingSets || node instanceof Window;
    return aggregates
        && node.expressions()
            .exists(entry -> entry instanceof Alias alias && observesOrder(alias.expression()));
  }

  private static boolean observesOrder(Expression call) {
    if (call instanceof WindowCall window) {
      WindowFrame frame = window.frame();
      boolean splitsTies =
          frame.unit() == WindowFrame.Unit.ROWS
              && (frame.start().side() != WindowFrame.Side.UNBOUNDED_PRECEDING
                  || frame.end().side() != WindowFrame.Side.UNBOUNDED_FOLLOWING);
      return window.function() instanceof WindowOnlyCall function
          ? !function.routine().treatsTiesAlike()
          : splitsTies || observesOrder(window.function());
    }
    return call instanceof AggregateCall aggregate
        && !aggregate.routine().has(Property.IGNORES_ORDER);
  }
}
