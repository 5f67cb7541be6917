package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves each conjunct of a filter over a join, or of a join's condition, to the side that it reads;
 * what reads both sides of an inner join becomes its condition.
 *
 * <pre>Filter(p(l) AND q(l, r), Join(l, r))  →  Join(Filter(p, l), r, q)</pre>
 *
 * A filter never moves to a padded side, nor a condition to a side whose rows stay without a match;
 * see {@link Side}. A conjunct sinks through a whole tree of joins in one step, which keeps the
 * work on thousands of joins small.
 */
public final class PushPredicateThroughJoin extends NodeRule<LogicalPlan> {
  public PushPredicateThroughJoin() {
    super(LogicalPlan.class, PlanPattern.of(Join.class), PlanPattern.of(Filter.class, Join.class));
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.JOIN);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    if (node instanceof Join join && hasMovableConjunct(join, context)) {
      return distribute(List.of(), join, context);
    }
    if (node instanceof Filter filter && filter.child() instanceof Join join) {
      Split split = Split.of(filter, context, conjunct -> enters(conjunct, join) ? conjunct : null);
      return split.moved().isEmpty()
          ? node
          : Filter.of(split.kept(), distribute(split.moved(), join, context));
    }
    return node;
  }

  private static boolean hasMovableConjunct(Join join, RuleContext context) {
    Array<Expression> conjuncts = join.conjuncts();
    boolean found = false;
    for (int i = 0; !found && i < conjuncts.size(); i++) {
      found = sideForCondition(conjuncts.get(i), join, context) != null;
    }
    return found && !Conjuncts.isNondeterministic(join);
  }

  private static boolean enters(Expression conjunct, Join join) {
    return (join.type() == JoinType.INNER || sideForFilter(conjunct, join) != null)
        && !Conjuncts.isNondeterministic(join);
  }

  /** The join under a filter of movable conjuncts. Its own come first, as they were met first. */
  private static LogicalPlan distribute(List<Expression> filter, Join join, RuleContext context) {
    List<Expression> left = new ArrayList<>();
    List<Expression> right = new ArrayList<>();
    List<Expression> condition = new ArrayList<>();
    List<Expression> above = join.type() == JoinType.INNER ? condition : new ArrayList<>();
    for (Expression conjunct : join.conjuncts()) {
      Side side = sideForCondition(conjunct, join, context);
      (side == null ? condition : side == Side.LEFT ? left : right).add(conjunct);
    }
    for (Expression conjunct : filter) {
      Side side = sideForFilter(conjunct, join);
      (side == null ? above : side == Side.LEFT ? left : right).add(conjunct);
    }
    Join pushed =
        join.with(
            sink(left, join.left(), context),
            sink(right, join.right(), context),
            And.of(condition));
    return above == condition ? pushed : Filter.of(above, pushed);
  }

  private static LogicalPlan sink(
      List<Expression> conjuncts, LogicalPlan input, RuleContext context) {
    if (conjuncts.isEmpty()) {
      return input;
    }
    if (input instanceof Join join && !Conjuncts.isNondeterministic(join)) {
      return distribute(conjuncts, join, context);
    }
    if (input instanceof Project project
        && project.child() instanceof Join
        && project.onlySelectsColumns()) {
      return project.withChild(sink(conjuncts, project.child(), context));
    }
    return Filter.of(conjuncts, input);
  }

  private static @Nullable Side sideForFilter(Expression conjunct, Join join) {
    if (Side.LEFT.takesFilter(join.type()) && Side.LEFT.suffices(conjunct, join)) {
      return Side.LEFT;
    }
    return Side.RIGHT.takesFilter(join.type()) && Side.RIGHT.suffices(conjunct, join)
        ? Side.RIGHT
        : null;
  }

  private static @Nullable Side sideForCondition(
      Expression conjunct, Join join, RuleContext context) {
    if (!Conjuncts.mayMeetOtherRows(conjunct, context)) {
      return null;
    }
    if (Side.LEFT.takesCondition(join.type()) && Side.LEFT.suffices(conjunct, join)) {
      return Side.LEFT;
    }
    return Side.RIGHT.takesCondition(join.type()) && Side.RIGHT.suffices(conjunct, join)
        ? Side.RIGHT
        : null;
  }
}
