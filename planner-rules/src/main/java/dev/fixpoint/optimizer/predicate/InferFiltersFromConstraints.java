package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Adds to a join's or filter's condition what follows from it, where pushdown can then move that to
 * an input that does not guarantee it yet.
 *
 * <pre>Join(Filter(a &gt; 5, x), y, a = b)  →  Join(Filter(a &gt; 5, x), y, a = b AND b &gt; 5)
 * </pre>
 *
 * A column that the condition needs gets {@code isnotnull}, and one that it equates with another
 * gets that one's predicates. What can fail is never copied, nor is anything between floating-point
 * columns. What is inferred at a join counts as true in the joins below, so one pass serves a
 * chain.
 */
public final class InferFiltersFromConstraints extends PlanPass {
  private static final int MAX_ASSUMED = 32;
  private static final TraitSet RELEVANT = TraitSet.of(Trait.JOIN, Trait.FILTER);

  public InferFiltersFromConstraints() {}

  @Override
  public TraitSet relevantTraits() {
    return RELEVANT;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    return infer(plan, List.of(), context);
  }

  /** Rows of the plan that fail one of the assumed predicates are known not to matter. */
  private LogicalPlan infer(LogicalPlan plan, List<Expression> assumed, RuleContext context) {
    if (!plan.containsAny(RELEVANT)) {
      return plan;
    }
    boolean isTransparent = !Conjuncts.isNondeterministic(plan);
    LogicalPlan node;
    if (isTransparent && plan instanceof Join join) {
      node = inJoin(join, assumed, context);
    } else {
      List<Expression> below =
          isTransparent
                  && (plan instanceof Filter || plan instanceof Project)
                  && mayMeetOtherRows(plan, context)
              ? assumed
              : List.of();
      node = isTransparent && plan instanceof Filter filter ? inFilter(filter, context) : plan;
      node =
          node instanceof UnaryPlan unary
              ? unary.withChild(infer(unary.child(), below, context))
              : node.mapChildren(child -> infer(child, below, context));
    }
    return node.contains(Trait.SUBQUERY)
        ? node.mapSubqueries(subquery -> infer(subquery, List.of(), context))
        : node;
  }

  private LogicalPlan inJoin(Join join, List<Expression> assumed, RuleContext context) {
    Inference inference = new Inference(join.condition(), context);
    for (Side side : Side.BOTH) {
      if (side.takesCondition(join.type())) {
        Side other = side.other();
        List<Expression> known =
            withPredicatesOf(join.condition(), join.inputSet(), assumedOf(other, join, assumed));
        inference.addFor(side.of(join).outputSet(), side.of(join), other.of(join), known);
      }
    }
    Expression condition = inference.extendedCondition();
    return join.with(
        inSide(Side.LEFT, join, condition, assumed, context),
        inSide(Side.RIGHT, join, condition, assumed, context),
        condition);
  }

  private LogicalPlan inSide(
      Side side, Join join, Expression condition, List<Expression> assumed, RuleContext context) {
    LogicalPlan input = side.of(join);
    if (!mayMeetOtherRows(join, context)) {
      return infer(input, List.of(), context);
    }
    List<Expression> known = assumedOf(side, join, assumed);
    boolean handsConditionDown = side.takesCondition(join.type()) && input.contains(Trait.JOIN);
    return infer(
        input,
        handsConditionDown ? withPredicatesOf(condition, input.outputSet(), known) : known,
        context);
  }

  /** An anti or outer join that relies on an assumption gives new rows among those that fail it. */
  private static boolean mayMeetOtherRows(LogicalPlan node, RuleContext context) {
    return !context.isStrict()
        || !(node.expressionsContain(Trait.CAN_FAIL)
            || (node instanceof Join join && join.type() == JoinType.SINGLE));
  }

  private static LogicalPlan inFilter(Filter filter, RuleContext context) {
    Array<ColumnSet> open = Destinations.ofFilterOver(filter.child());
    if (open.isEmpty()) {
      return filter;
    }
    Inference inference = new Inference(filter.condition(), context);
    List<Expression> known = withPredicatesOf(filter.condition(), filter.outputSet(), List.of());
    for (ColumnSet columns : open) {
      inference.addFor(columns, filter.child(), filter.child(), known);
    }
    return filter.withExpressions(Array.of(inference.extendedCondition()));
  }

  private static List<Expression> assumedOf(Side side, Join join, List<Expression> assumed) {
    if (assumed.isEmpty() || !side.takesFilter(join.type())) {
      return List.of();
    }
    List<Expression> ofSide = new ArrayList<>(assumed);
    ofSide.removeIf(predicate -> !predicate.references().isSubsetOf(side.of(join).outputSet()));
    return ofSide;
  }

  private static List<Expression> withPredicatesOf(
      Expression condition, ColumnSet columns, List<Expression> assumed) {
    List<Expression> all = new ArrayList<>(assumed);
    for (Expression conjunct : And.conjuncts(condition)) {
      if (all.size() < MAX_ASSUMED
          && Inference.isOnOneColumn(conjunct)
          && conjunct.references().isSubsetOf(columns)) {
        all.add(conjunct);
      }
    }
    return all;
  }
}
