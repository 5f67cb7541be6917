package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.support.Orderings;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.support.DeepStack;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Replaces the subqueries in the expressions of one node by joins with its input. */
final class Unnesting {
  private final RuleContext context;
  private final Predicate<LogicalPlan> isCorrelated;

  Unnesting(RuleContext context) {
    this(context, plan -> !plan.outerReferences().isEmpty());
  }

  Unnesting(RuleContext context, Predicate<LogicalPlan> isCorrelated) {
    this.context = context;
    this.isCorrelated = isCorrelated;
  }

  /** A plan with the node's output; the node itself if all its subqueries stay expressions. */
  LogicalPlan of(LogicalPlan node) {
    if (!node.expressions().exists(this::holdsCandidate)) {
      return node;
    }
    // Each subquery makes the plan higher by a join.
    return DeepStack.callFor(node.height() + node.subqueries().size(), () -> withJoins(node));
  }

  private LogicalPlan withJoins(LogicalPlan node) {
    LogicalPlan result = node;
    if (node instanceof UnaryPlan unary) {
      result = ofUnary(unary);
    } else if (node instanceof JoinPlan join) {
      result = new JoinUnnesting(this, context).of(join);
    } else if (node instanceof Values values) {
      LogicalPlan rows = Plans.asProjections(values, context.ids());
      LogicalPlan unnested = rows instanceof Union ? rows.mapChildren(this::of) : of(rows);
      result = unnested == rows ? node : unnested;
    }
    return Project.of(node.output(), result);
  }

  Hoisting hoistingInto(SubqueryJoins joins) {
    return new Hoisting(joins, isCorrelated, context);
  }

  boolean holdsCandidate(Expression expression) {
    return Hoisting.holds(
        expression,
        found -> found.kind() != Subquery.Kind.SCALAR || isCorrelated.test(found.plan()));
  }

  /** Joins promise no order, so a node that must hand on its input's has it restored. */
  private LogicalPlan ofUnary(UnaryPlan node) {
    OrderedRows input =
        Orderings.handsOnOrder(node) || Orderings.observesOrder(node)
            ? OrderedRows.of(node.child(), context.ids())
            : OrderedRows.unordered(node.child());
    SubqueryJoins joins = new SubqueryJoins(input, context);
    if (node instanceof Filter filter) {
      applyFilter(filter, joins);
      return joins.hasJoined() ? input.restore(joins.plan()) : node;
    }
    UnaryPlan rewritten = (UnaryPlan) node.mapExpressions(hoistingInto(joins)::value);
    return joins.hasJoined() ? rewritten.withChild(input.restore(joins.plan())) : node;
  }

  /** The plain conjuncts go first where they may, so that the joins meet fewer rows. */
  private void applyFilter(Filter filter, SubqueryJoins joins) {
    Expression condition = filter.condition();
    boolean keepsOrder =
        !condition.isDeterministic() || (context.isStrict() && condition.canFail());
    List<Expression> first = new ArrayList<>();
    List<Expression> later = new ArrayList<>();
    for (Expression conjunct : filter.conjuncts()) {
      boolean waits = holdsCandidate(conjunct) || (keepsOrder && !later.isEmpty());
      (waits ? later : first).add(conjunct);
    }
    joins.filter(first);
    for (Expression conjunct : later) {
      hoistingInto(joins).filter(conjunct);
      joins.releaseValues();
    }
  }
}
