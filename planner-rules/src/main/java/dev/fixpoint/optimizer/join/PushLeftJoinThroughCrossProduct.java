package dev.fixpoint.optimizer.join;

import dev.fixpoint.optimizer.predicate.Side;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import org.jspecify.annotations.Nullable;

/**
 * Moves a left join below a cross product of which its condition reads one input, so that the cross
 * product comes later, where a condition further up may let it go.
 *
 * <pre>Join(LEFT, Join(x, y), r, c(y, r))  →  Join(x, Join(LEFT, y, r, c))</pre>
 *
 * A row of y finds the same matches beside whichever row of x it stands.
 */
public final class PushLeftJoinThroughCrossProduct extends NodeRule<Join> {
  /** Each move lists all columns again, which would be quadratic in a very long chain of joins. */
  private static final int MAX_HEIGHT = 100;

  public PushLeftJoinThroughCrossProduct() {
    super(Join.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.CROSS_JOIN);
  }

  @Override
  public LogicalPlan apply(Join join, RuleContext context) {
    if (join.type() != JoinType.LEFT
        || !join.left().contains(Trait.CROSS_JOIN)
        || join.left().height() > MAX_HEIGHT
        || !join.references().intersects(join.left().outputSet())
        || !join.condition().isDeterministic()
        || (context.isStrict() && join.canFail())) {
      return join;
    }
    LogicalPlan sunk = sink(join, join.left());
    return sunk == null ? join : Project.of(join.output(), sunk);
  }

  /** A cross product with the left join inside it; null if the node is none that it can enter. */
  private static @Nullable LogicalPlan sink(Join left, LogicalPlan node) {
    if (node instanceof Project project && project.onlySelectsColumns()) {
      return sink(left, project.child());
    }
    if (node instanceof Join product
        && product.type() == JoinType.INNER
        && !product.hasCondition()) {
      for (Side side : Side.BOTH) {
        if (side.suffices(left.condition(), product)) {
          LogicalPlan deeper = sink(left, side.of(product));
          LogicalPlan joined =
              deeper == null ? left.withSides(side.of(product), left.right()) : deeper;
          return product.withChildren(product.children().update(side.ordinal(), joined));
        }
      }
    }
    return null;
  }
}
