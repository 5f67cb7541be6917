package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Replaces the subqueries in an expression by the columns of joins that compute them.
 *
 * <p>A join runs its subquery before the expression is evaluated, even for rows where the
 * expression would have skipped it. If the subquery can fail, that would add an error. So the join
 * gets a <em>guard</em>: the condition under which evaluation reaches the subquery, which follows
 * from the CASE, AND, OR, COALESCE and FILTER around it.
 *
 * <pre>
 * SELECT CASE WHEN b &lt;&gt; 0 THEN (SELECT y FROM u WHERE x = a) ELSE 0 END FROM t
 *
 * Project [CASE WHEN b &lt;&gt; 0 THEN y ELSE 0 END]
 * └─ Join SINGLE x = a AND b &lt;&gt; 0
 *    ├─ t
 *    └─ u
 * </pre>
 *
 * The single join fails on a second match. With the guard {@code b <> 0}, a row that takes the ELSE
 * has no match, and so cannot fail.
 */
final class Hoisting {
  /** A longer condition gets a column, so that guards do not grow with each branch. */
  private static final int MAX_GUARD_SIZE = 48;

  private final SubqueryJoins joins;
  private final Predicate<LogicalPlan> isCorrelated;
  private final RuleContext context;

  Hoisting(SubqueryJoins joins, Predicate<LogicalPlan> isCorrelated, RuleContext context) {
    this.joins = joins;
    this.isCorrelated = isCorrelated;
    this.context = context;
  }

  /** Whether an expression holds a subquery other than an uncorrelated scalar one. */
  static boolean findsWorkIn(Expression expression) {
    return holds(expression, found -> found.kind() != Subquery.Kind.SCALAR || found.isCorrelated());
  }

  /** Whether an expression holds a subquery that passes a test, those nested in one aside. */
  static boolean holds(Expression expression, Predicate<Subquery> test) {
    if (!expression.contains(Trait.SUBQUERY)) {
      return false;
    }
    boolean[] found = {false};
    expression.walk(
        node -> {
          found[0] |= node instanceof Subquery subquery && test.test(subquery);
          return !found[0] && node.contains(Trait.SUBQUERY);
        });
    return found[0];
  }

  Expression value(Expression expression) {
    return rewrite(expression, Literal.TRUE, false);
  }

  /** Rewrites a predicate, in which NULL and false mean the same. */
  Expression condition(Expression expression) {
    return rewrite(expression, Literal.TRUE, true);
  }

  /** Keeps the rows for which a condition is true, by a semi or anti join if it is just a test. */
  void filter(Expression conjunct) {
    boolean wanted = true;
    Expression test = conjunct;
    while (test.is(Operator.NOT)) {
      wanted = !wanted;
      test = test.children().get(0);
    }
    if (test instanceof Subquery subquery
        && subquery.kind() != Subquery.Kind.SCALAR
        && becomesJoin(subquery, Literal.TRUE)) {
      joins.keepWhere((Subquery) subquery.mapChildren(this::value), wanted);
    } else {
      joins.filter(List.of(condition(conjunct)));
    }
  }

  /**
   * An uncorrelated subquery stays an expression if it is scalar, or if a join would lose the guard
   * that it needs.
   */
  private boolean becomesJoin(Subquery subquery, Expression guard) {

    boolean strict = context.isStrict();
    boolean needsGuard =
        (strict || !guard.isTrue()) && Guards.areNeededFor(subquery.plan(), strict);
    return isCorrelated.test(subquery.plan())
        || (subquery.kind() != Subquery.Kind.SCALAR && !needsGuard);
  }

  private Expression rewrite(Expression expression, Expression guard, boolean nullIsFalse) {
    if (!expression.contains(Trait.SUBQUERY)) {
      return expression;
    }
    if (DeepStack.isNeededFor(expression.height())) {
      return DeepStack.call(() -> rewrite(expression, guard, nullIsFalse));
    }
    int filter = positionOfFilter(expression);
    if (filter >= 0) {
      return rewriteAggregate(expression, filter);
    }
    Expression rebuilt = rewriteInOrder(expression, guard, nullIsFalse);
    return rebuilt instanceof Subquery subquery && becomesJoin(subquery, guard)
        ? joins.valueOf(subquery, guard, nullIsFalse)
        : rebuilt;
  }

  /**
   * Rewrites the children in the order of evaluation. Each one's guard says that the earlier ones
   * did not decide the result.
   */
  private Expression rewriteInOrder(Expression parent, Expression guard, boolean nullIsFalse) {
    Array<Expression> children = parent.children();
    int lastGuarded =
        parent instanceof Case || isLazy(parent) ? children.lastIndexWhere(this::needsGuard) : -1;
    List<Expression> results = new ArrayList<>(children.size());
    Expression reached = guard;
    Expression branchTaken = null;
    for (int i = 0; i < children.size(); i++) {
      boolean isWhen = parent instanceof Case && i % 2 == 0 && i < children.size() - 1;
      boolean handsOnTruth = parent instanceof Case || parent instanceof Connective;
      Expression child =
          rewrite(
              children.get(i),
              branchTaken == null ? reached : branchTaken,
              isWhen || (handsOnTruth && nullIsFalse));
      branchTaken = null;
      if (i < lastGuarded && (isWhen || isLazy(parent))) {
        reached = reusable(reached, Literal.TRUE);
        child = reusable(child, reached);
        branchTaken = isWhen ? And.of(reached, child) : null;
        reached = And.of(reached, goesOn(parent, child, results));
      }
      results.add(child);
    }
    return parent.withChildren(Array.ofAll(results));
  }

  /** Under the strict setting, even a NULL that decides a call guards the arguments after it. */
  private boolean isLazy(Expression parent) {
    return parent instanceof Connective
        || parent.is(Operator.COALESCE)
        || (context.isStrict()
            && parent instanceof Call call
            && (call.is(Operator.IN) || call.routine().nulls().propagatesNull()));
  }

  /** The condition under which evaluation goes on after a child. */
  private static Expression goesOn(Expression parent, Expression child, List<Expression> earlier) {
    if (parent instanceof Call call) {
      if (call.is(Operator.IN) && !earlier.isEmpty()) {
        return Expressions.not(Expressions.nullSafeEqual(earlier.get(0), child));
      }
      return call.is(Operator.COALESCE) ? Expressions.isNull(child) : Expressions.isNotNull(child);
    }
    boolean deciding = !(parent instanceof Connective connective) || connective.decidingValue();
    return Expressions.not(Expressions.nullSafeEqual(child, Literal.of(deciding)));
  }

  /** The arguments of an aggregate are evaluated only for the rows that pass its FILTER. */
  private Expression rewriteAggregate(Expression call, int filterPosition) {
    Array<Expression> children = call.children();
    Expression filter = condition(children.get(filterPosition));
    Expression guard = children.exists(this::needsGuard) ? reusable(filter, Literal.TRUE) : filter;
    int guarded =
        call instanceof WindowCall window ? window.function().children().size() : children.size();
    return call.withChildren(
        children.zipWithIndex(
            (child, i) ->
                i == filterPosition
                    ? guard
                    : rewrite(child, i < guarded ? guard : Literal.TRUE, false)));
  }

  private static int positionOfFilter(Expression expression) {
    Expression function = expression instanceof WindowCall window ? window.function() : expression;
    return function instanceof AggregateCall call ? call.arguments().size() : -1;
  }

  private boolean needsGuard(Expression expression) {
    return (expression.canFail() && holds(expression, this::canFailUnguarded))
        || (!expression.isDeterministic() && holds(expression, Hoisting::drawsOperand));
  }

  private static boolean drawsOperand(Subquery subquery) {
    return !subquery.operands().forAll(Expression::isDeterministic);
  }

  private boolean canFailUnguarded(Subquery subquery) {
    LogicalPlan rows = subquery.plan();
    return subquery.operands().exists(Expression::canFail)
        || Guards.areNeededFor(rows, context.isStrict())
        || (subquery.kind() == Subquery.Kind.SCALAR && context.facts().maxRows(rows) > 1);
  }

  /** The value itself if guards may repeat it, and otherwise a column that computes it once. */
  private Expression reusable(Expression value, Expression guard) {
    return Plans.isCopyable(value) && !value.canFail() && value.size() <= MAX_GUARD_SIZE
        ? value
        : joins.compute(value, guard);
  }
}
