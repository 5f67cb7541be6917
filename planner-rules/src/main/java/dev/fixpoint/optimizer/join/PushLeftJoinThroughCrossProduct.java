package dev.fixpoint.optimizer.join;

import dev.fixpoint.optimizer.predicate.Side;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;

/**
 * Moves a left join below a cross product of which its condition reads one input, so that the cross
 * product comes later, where a condition further up may let it go.
 *
 * <pre>Join(LEFT, Join(x, y), r, c(y, r))  →  Join(x, Join(LEFT, y, r, c))</pre>
 *
 * A row of y finds the same matches beside whichever row of x it stands.
 */
public final class PushLeftJoinThroughCrossProduct extends NodeRule<Join> {
  public PushLeftJoinThroughCrossProduct() {
    super(Join.class);
  }

  @Override
  public long relevantTraits() {
    return Trait.CROSS_JOIN.mask();
  }

  @Override
  public LogicalPlan apply(Join join, RuleContext context) {
    LogicalPlan input =
        (join.left() instanceof Project project && project.onlySelectsColumns())
            ? project.child()
            : join.left();
    if (join.type() != JoinType.LEFT
        || !(input instanceof Join product)
        || product.type() != JoinType.INNER
        || product.hasCondition()
        || !join.references().intersects(product.outputSet())
        || !join.condition().isDeterministic()
        || (context.isStrict() && join.canFail())) {
      return join;
    }
    for (Side side : Side.BOTH) {
      if (side.suffices(join.condition(), product)) {
        Join moved = join.withSides(side.of(product), join.right());
        return Project.of(
            join.output(), product.withChildren(product.children().update(side.ordinal(), moved)));
      }
    }
    return join;
  }
}
