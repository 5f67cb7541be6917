package dev.fixpoint.optimizer.order;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.HashSet;
import java.util.Set;

/**
 * Removes the constant and the repeated keys by which a window partitions its rows.
 *
 * <pre>f OVER (PARTITION BY 1, a, a)  →  f OVER (PARTITION BY a)</pre>
 *
 * Neither kind of key separates any two rows.
 */
public final class EliminateWindowPartitions extends NodeRule<Window> {
  public EliminateWindowPartitions() {
    super(Window.class);
  }

  @Override
  public LogicalPlan apply(Window window, RuleContext context) {
    Set<Expression> seen = new HashSet<>();
    Array<Expression> kept =
        window
            .partitionBy()
            .filter(key -> !(key instanceof Literal) && (!key.isDeterministic() || seen.add(key)));
    return kept.size() == window.partitionBy().size()
        ? window
        : Windows.partitionedBy(kept, window, window.child());
  }
}
