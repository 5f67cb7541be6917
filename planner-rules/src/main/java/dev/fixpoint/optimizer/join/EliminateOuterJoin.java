package dev.fixpoint.optimizer.join;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.facts.Nulls;
import dev.fixpoint.optimizer.predicate.Conjuncts;
import dev.fixpoint.optimizer.predicate.Side;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Drops the padding of an outer join where a condition above it lets no padded row through.
 *
 * <pre>Filter(r.a &gt; 1, Join(LEFT, l, r))  →  Filter(r.a &gt; 1, Join(INNER, l, r))</pre>
 *
 * A full join can lose the padding of one side and keep the other's. The condition may be that of a
 * join further up, so a chain of outer joins falls in one pass.
 */
public final class EliminateOuterJoin extends PlanPass {
  public EliminateOuterJoin() {}

  /** The rows that do not matter: with a NULL in one of the columns, or failing the condition. */
  private record Dropped(ColumnSet ifNull, Expression nearestCondition) {
    static final Dropped NONE = new Dropped(ColumnSet.EMPTY, Literal.TRUE);

    Dropped alsoUnless(Expression condition) {
      return new Dropped(ifNull.union(Nulls.rejectedBy(condition)), condition);
    }

    boolean includesPaddingOf(LogicalPlan side) {
      return ifNull.intersects(side.outputSet())
          || (nearestCondition.references().intersects(side.outputSet())
              && Nulls.rejects(nearestCondition, side.outputSet()));
    }
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.OUTER_JOIN);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    return visit(plan, Dropped.NONE);
  }

  private static LogicalPlan visit(LogicalPlan plan, Dropped above) {
    if (!plan.contains(Trait.OUTER_JOIN)) {
      return plan;
    }
    LogicalPlan node = plan.mapSubqueries(subquery -> visit(subquery, Dropped.NONE));
    boolean isTransparent = !Conjuncts.isNondeterministic(node);
    if (isTransparent && node instanceof Join join) {
      Join reduced = join.withType(reducedType(join, above));
      return reduced.withSides(
          visitSide(Side.LEFT, reduced, above), visitSide(Side.RIGHT, reduced, above));
    }
    Dropped below = isTransparent ? droppedBelow(node, above) : Dropped.NONE;
    return node.mapChildren(child -> visit(child, below));
  }

  private static LogicalPlan visitSide(Side side, Join join, Dropped above) {
    Dropped inherited = side.takesFilter(join.type()) ? above : Dropped.NONE;
    LogicalPlan input = side.of(join);
    return input.contains(Trait.OUTER_JOIN)
        ? visit(
            input,
            side.takesCondition(join.type()) ? inherited.alsoUnless(join.condition()) : inherited)
        : input;
  }

  private static Dropped droppedBelow(LogicalPlan node, Dropped above) {
    if (node instanceof Filter filter) {
      return above.alsoUnless(filter.condition());
    }
    if (!(node instanceof Project project)) {
      return Dropped.NONE;
    }
    ColumnSet.Builder ifNull = ColumnSet.builder();
    for (NamedExpression item : project.items()) {
      if (above.ifNull.contains(item.column())) {
        ifNull.addAll(Nulls.propagatedBy(item.expression()));
      }
    }
    return new Dropped(ifNull.build(), above.nearestCondition);
  }

  private static JoinType reducedType(Join join, Dropped above) {
    JoinType type = join.type();
    if (type != JoinType.LEFT && type != JoinType.RIGHT && type != JoinType.FULL) {
      return type;
    }
    boolean padsLeft = type.padsLeft() && !above.includesPaddingOf(join.left());
    boolean padsRight = type.padsRight() && !above.includesPaddingOf(join.right());
    return padsLeft
        ? (padsRight ? JoinType.FULL : JoinType.RIGHT)
        : (padsRight ? JoinType.LEFT : JoinType.INNER);
  }
}
